"""Setting a paper for each student of a class, and marking what comes back."""

SECONDS = 10  # that one cell of a submission may take, unless the instructor says otherwise
