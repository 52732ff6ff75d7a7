document_sources = files(
  'attachments.cpp', 'binding.cpp', 'clone.cpp', 'comments.cpp', 'companions.cpp', 'document.cpp', 'document_state.cpp', 'extra_checks.cpp',
  'get_extras.cpp', 'set_extras.cpp', 'technique_content.cpp',
  'fix.cpp', 'fixer.cpp', 'lookup.cpp', 'other_documents.cpp', 'plain_tree.cpp', 'reading.cpp', 'sources.cpp',
  'targets.cpp', 'validating.cpp', 'write.cpp')
document_sources += files(
  'editing/imported_files.cpp', 'editing/importing.cpp', 'editing/mirrored.cpp', 'editing/removal.cpp',
  'editing/renaming.cpp', 'editing/selection.cpp', 'editing/staging.cpp', 'nodes.cpp')
layers += static_library('daekit-document-layer', document_sources, collada_headers, kwargs: layer_options)
no_load_checks = static_library('daekit-no-load-checks', 'no_load_checks.cpp', collada_headers, kwargs: layer_options)
