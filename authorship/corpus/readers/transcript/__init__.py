"""A conversation saved as text by any program, such as WhatsApp, LINE, Discord or an IRC client."""
