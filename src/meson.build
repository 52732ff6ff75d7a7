# One static library for each layer, lowest first. docs/reference/architecture.md says what each may use.
document_deps = [eigen_dep, fmt_dep, icu_dep, threads_dep, xerces_dep, zip_deps]
layer_options = {'include_directories': [private_include, generated_include], 'dependencies': document_deps,
                 'gnu_symbol_visibility': 'inlineshidden'}
is_fuzzing = '-fsanitize=fuzzer-no-link' in get_option('cpp_args')
layers = []
engines = {}  # By name: the library that calls on a large optional one, and what it links with.

subdir('support')
subdir('diagnostics')
subdir('io')
subdir('xml')
subdir('schema')
subdir('transforms')
subdir('semantics')
subdir('rules')
subdir('repair')
subdir('versions')
subdir('bindings')
subdir('document')
layers += [collada_generated, msim_generated]
document_layers = layers + [no_load_checks]

private_deps = [document_deps, meshoptimizer_dep, squish_dep, stb_dep, tinygltf_dep, qhull_dep, fcl_deps]
layer_options += {'dependencies': private_deps}
layers += vertex_cache
subdir('linkage')
subdir('scene')
subdir('contact')
subdir('posing')
subdir('conditioning')
subdir('mapping')
subdir('formats')
subdir('pipeline')

script_layers = []
if lua_dep.found()
  layer_options += {'cpp_args': small_code}
  subdir('script')
  subdir('behaviour')
  subdir('recipe')
  subdir('lods')
  subdir('live')
  foreach name, schema : script_schemas
    grammar = custom_target(input: [schema, batch_xsd], output: name + '_grammar.cpp',
      command: [compile_grammar, name, '@OUTPUT@', '@INPUT@'])
    script_layers += static_library(f'daekit-@name@-bindings', xml_schema_header, script_bindings[name], grammar,
      kwargs: generated_options)
  endforeach
endif

# For the tests, which reach past the public headers.
internals_dep = declare_dependency(link_with: layers, sources: [collada_headers, msim_bindings[0]],
  include_directories: [private_include, generated_include], dependencies: [linkage_dep, private_deps])
