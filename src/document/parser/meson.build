xerces_layer = static_library('daekit-xerces', files('schema_loader.cpp', 'xerces.cpp'),
  dependencies: [support_dep, xerces_dep])

# Reading a serialised grammar is much faster than compiling a schema. The form is not portable, so it is made
# here, by the Xerces-C++ that will read it.
compile_grammar = executable('compile_grammar', 'compile_grammar.cpp', link_with: xerces_layer,
  dependencies: [support_dep, xerces_dep])
imports = [xml_xsd, mathml_xsd]
grammar_sources = []
foreach name, schemas : {
  'collada_1_4': [xml_xsd, official_1_4_1_xsd],
  'collada_1_4_lean': [xml_xsd, pruned['collada_1_4_lean'][0]],
  'collada_1_4_mesh': [xml_xsd, pruned['collada_1_4_mesh'][0]],
  'collada_1_5_lean': [imports, pruned['collada_1_5_lean'][0]],
  'collada_1_5_mesh': [imports, pruned['collada_1_5_mesh'][0]],
  'collada_1_5': [imports, collada_xsd],
  'collada_1_5_pedantic': [imports, official_1_5_xsd],
  'collada_both': [imports, official_1_4_1_xsd, collada_xsd, batch_xsd],
  'msim': [msim_xsd, batch_xsd],
}
  grammar_sources += custom_target(name + ' grammar', input: schemas, output: name + '_grammar.cpp',
    command: [compile_grammar, name, '@OUTPUT@', '@INPUT@'])
endforeach
grammar_layer = static_library('daekit-grammars', grammar_sources, override_options: ['unity=off'])

parser_sources = files('bulk_lists.cpp', 'grammar.cpp', 'parse.cpp', 'revalidate.cpp', 'scanner.cpp',
  'shortcuts.cpp', 'tree_builder.cpp')
foreach name, outputs : pruned
  parser_sources += outputs[1]
endforeach
