"""From what a link lacks to the objects that supply it. `main.Engine` is the way in; it knows no build system."""
