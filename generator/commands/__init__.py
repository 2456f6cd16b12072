"""What each command does, with its own tables. The command line and the API both call these."""
