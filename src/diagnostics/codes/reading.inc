// DAEKIT_CODE(identifier, name, severity, summary, hint)
DAEKIT_CODE(cannot_read, "cannot-read", error, "A path cannot be read.",
            "Check that the file exists and that you may read it.")
DAEKIT_CODE(cannot_write, "cannot-write", error, "A path cannot be written.",
            "Check that the folder exists, that you may write to it, and that the disk has room.")
DAEKIT_CODE(findings_omitted, "findings-omitted", note,
            "A code occurred more than 1,000 times in one file; the rest are counted, not listed.",
            "Mend the listed findings and run again.")
