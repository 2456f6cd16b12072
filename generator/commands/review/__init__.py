"""`req2uml review`: the report with editing on, whose every change is a correction in `req2uml.toml`."""
