"""One folder for each task, named like its command, its part of the core and its page of the manual."""
