# Reading a serialised grammar is much faster than compiling a schema. The form is not portable, so it is made
# here, by the Xerces-C++ that will read it.
compile_grammar = executable('compile_grammar',
  files('parser/compile_grammar.cpp', 'parser/schema_loader.cpp', 'parser/xerces.cpp'),
  link_with: layers, link_args: is_webassembly ? ['-sNODERAWFS', '-sALLOW_MEMORY_GROWTH', '-sSTACK_SIZE=8MB'] : [],
  kwargs: layer_options)
imports = [xml_xsd, mathml_xsd]
grammar_sources = []
foreach name, schemas : {
  'batch': [batch_xsd],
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
layers += static_library('daekit-grammars', grammar_sources, override_options: ['unity=off'], kwargs: layer_options)

beyond_pruned = []
foreach name, outputs : pruned
  beyond_pruned += outputs[1]
endforeach

xml_sources = files(
  'build.cpp', 'characters.cpp', 'compare.cpp', 'fill_in.cpp', 'manifest.cpp', 'numbers.cpp', 'original.cpp', 'prefixes.cpp',
  'respell.cpp', 'rewrite.cpp', 'serialise.cpp', 'source.cpp', 'tree.cpp', 'parser/bulk_lists.cpp', 'parser/grammar.cpp',
  'parser/parse.cpp', 'parser/parse_content.cpp', 'parser/revalidate.cpp', 'parser/digest.cpp', 'parser/prolog.cpp',
  'parser/schema_loader.cpp', 'parser/shapes.cpp', 'parser/simple_types.cpp', 'parser/spellings.cpp',
  'parser/tokenizer.cpp', 'parser/tree_builder.cpp', 'parser/xerces.cpp')
layers += static_library('daekit-xml', xml_sources, beyond_pruned, kwargs: layer_options)
