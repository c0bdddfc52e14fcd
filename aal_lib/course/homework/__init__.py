"""Setting a paper for each student of a class, and marking what comes back."""
