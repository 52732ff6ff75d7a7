official_schemas = subproject('collada-schema')
official_1_5_xsd = official_schemas.get_variable('collada_1_5_xsd')
official_1_4_1_xsd = official_schemas.get_variable('collada_1_4_1_xsd')

xml_xsd = files('xml.xsd')
mathml_xsd = files('mathml.xsd')
msim_xsd = files('msim_extra.xsd')
batch_xsd = files('batch.xsd')
collada_xsd = custom_target(input: official_1_5_xsd, output: 'collada.xsd',
  command: [python, files('apply_errata.py'), '@INPUT@', '@OUTPUT@'])

# Shader profiles and b-rep are over half of each schema and in few files, so lean copies go without them.
rare_elements = ['brep', 'profile_BRIDGE', 'profile_CG', 'profile_GLES', 'profile_GLES2', 'profile_GLSL']
prune = [python, files('prune.py'), '@INPUT@', '@OUTPUT@', rare_elements]
lean_1_4 = custom_target(input: official_1_4_1_xsd, output: ['lean_1_4.xsd', 'beyond_lean_1_4.inc'], command: prune)
lean_1_5 = custom_target(input: collada_xsd, output: ['lean_1_5.xsd', 'beyond_lean_1_5.inc'], command: prune)
