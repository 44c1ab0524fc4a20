"""Everything on disk: journals, settings, bot files and plug-ins."""
