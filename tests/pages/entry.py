"""AppTest runs a script, and app.py only defines an app."""

from app import main

main()
