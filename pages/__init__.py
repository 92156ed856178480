"""The pages of the app, one a file. They lay out; `authorship` computes."""
