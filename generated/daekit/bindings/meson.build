generate = [python, generator, '@OUTDIR@', xsd, '--options-file', common_options,
  '--include-prefix', 'daekit/bindings/', '--guard-prefix', 'DAEKIT_BINDINGS']
generate_schema = generate + ['--extern-xml-schema', 'xml_schema.xsd', '--root-element-none']
header_dir = get_option('includedir') / 'daekit/bindings'
header_and_source = {'output': ['@BASENAME@.hpp', '@BASENAME@.cpp'], 'install': install_libraries,
                     'install_dir': [header_dir, false]}

xml_schema_header = custom_target(output: 'xml_schema.hpp', install: install_libraries, install_dir: header_dir,
  command: generate + ['--generate-xml-schema',
    '--custom-type', 'ID=/id_base', '--hxx-prologue', '#include <daekit/api.hpp>',
    '--hxx-epilogue', '#include <daekit/bindings/custom_types.hpp>',
    '--hxx-epilogue', '#include <daekit/bindings/checked_values.hpp>',
    '--hxx-epilogue', '#include <daekit/bindings/exact_numbers.hpp>',
    '--hxx-epilogue', '#include <daekit/bindings/quick_runtime.hpp>', 'xml_schema.xsd'])
xml_bindings = custom_target('xml bindings', input: xml_xsd, kwargs: header_and_source,
  command: generate_schema + ['@INPUT@'])
mathml_bindings = custom_target('MathML bindings', input: mathml_xsd, kwargs: header_and_source,
  command: generate_schema + ['--custom-type', 'math_type=::daekit::Math', '@INPUT@'])
msim_bindings = custom_target('MSim bindings', input: msim_xsd, kwargs: header_and_source,
  command: generate_schema + ['--options-file', msim_options, '@INPUT@'])
script_bindings = {}
foreach name, schema : script_schemas
  script_bindings += {name: custom_target(name + ' bindings', input: schema, output: header_and_source['output'],
    command: generate_schema + ['--options-file', script_options[name], '@INPUT@'])}
endforeach

collada_outputs = ['collada.hpp']
collada_install_dirs = [header_dir]
foreach part : range(6)
  collada_outputs += 'collada-@0@.cpp'.format(part)
  collada_install_dirs += false
endforeach
schema_dir = meson.project_source_root() / 'schema'
collada_bindings = custom_target('COLLADA bindings', input: collada_xsd, output: collada_outputs,
  depend_files: [xml_xsd, mathml_xsd], install: install_libraries, install_dir: collada_install_dirs,
  command: generate_schema + ['--options-file', collada_options,
    '--location-map', 'http://www.w3.org/2001/xml.xsd=' + schema_dir / 'xml.xsd',
    '--location-map', 'http://www.w3.org/Math/XMLSchema/mathml2/mathml2.xsd=' + schema_dir / 'mathml.xsd',
    '--include-regex', '%.*/mathml[.]hpp%<daekit/bindings/mathml.hpp>%',
    '--include-regex', '%.*/xml[.]hpp%<daekit/bindings/xml.hpp>%', '@INPUT@'])
member_tables_source = custom_target(input: [collada_options, collada_bindings], output: 'member_tables.cpp',
  command: [python, member_tables, '@OUTPUT@', '@INPUT@'])

collada_headers = [xml_schema_header, xml_bindings[0], mathml_bindings[0], collada_bindings[0]]
generated_options = {
  'include_directories': [generated_include, private_include],
  'implicit_include_directories': false,
  'dependencies': xerces_dep,
  'gnu_symbol_visibility': 'inlineshidden',
  'cpp_args': ['-w', small_code],
  # Instrumenting this code would take longer than all the rest of a sanitizer build.
  # More than -O1 doubles the compile time and gains nothing: the bulk of a file bypasses this code.
  'override_options': ['werror=false', 'unity=off', 'b_sanitize=none',
                       'optimization=' + (get_option('optimization') == '0' ? '0' : '1')],
}
collada_generated = static_library('daekit-collada', collada_headers, collada_bindings, member_tables_source,
  kwargs: generated_options)
msim_generated = static_library('daekit-msim', xml_schema_header, msim_bindings, kwargs: generated_options)
