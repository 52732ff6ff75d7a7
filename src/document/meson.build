subdir('parser')

# The part of the layer that needs no generated code: parsing, the light tree, and what works on it.
tree_layer = static_library('daekit-tree',
  files(
    'archive.cpp',
    'encoding.cpp',
    'index.cpp',
    'origin.cpp',
    'source_text.cpp',
    'xml/numbers.cpp',
    'xml/serialise.cpp',
    'xml/tree.cpp',
  ),
  parser_sources, link_with: [xerces_layer, grammar_layer],
  dependencies: [diagnostics_dep, xerces_dep, fmt_dep, zip_dep])
tree_dep = declare_dependency(link_with: tree_layer, dependencies: [diagnostics_dep, xerces_dep, fmt_dep, zip_dep])

subdir('schema')
subdir('repair')

document_layer = static_library('daekit-document',
  files(
    'document.cpp',
    'extras.cpp',
    'from_tree.cpp',
    'lookup.cpp',
    'msim_extras.cpp',
    'profiles.cpp',
    'to_tree.cpp',
    'write.cpp',
  ),
  dependencies: [repair_dep, collada_dep])
document_dep = declare_dependency(link_with: document_layer, dependencies: [repair_dep, collada_dep])
