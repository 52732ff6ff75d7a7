// DAEKIT_CODE(identifier, name, severity, summary, hint)
