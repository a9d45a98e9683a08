"""Checks that everything which is set up can be used, and says how to mend what cannot."""
