official_schemas = subproject('collada-schema')
official_1_5_xsd = official_schemas.get_variable('collada_1_5_xsd')
official_1_4_1_xsd = official_schemas.get_variable('collada_1_4_1_xsd')

xml_xsd = files('xml.xsd')
mathml_xsd = files('mathml.xsd')
msim_xsd = files('msim_extra.xsd')
batch_xsd = files('batch.xsd')
script_schemas = {'behaviour': files('behaviour.xsd'), 'lods': files('lods.xsd'), 'recipe': files('recipe.xsd')}
scene_vocabulary = files('scene_vocabulary.xml')
collada_xsd = custom_target(input: official_1_5_xsd, output: 'collada.xsd',
  command: [python, files('apply_errata.py'), '@INPUT@', '@OUTPUT@'])

# Smaller copies of the schemas load sooner. Shader profiles and b-rep are over half of each and in few files,
# so the lean copies go without them.
beyond_lean = ['brep', 'profile_BRIDGE', 'profile_CG', 'profile_GLES', 'profile_GLES2', 'profile_GLSL']
pruned = {}
foreach version, source : {'1_4': official_1_4_1_xsd, '1_5': collada_xsd}
  name = f'collada_@version@_lean'
  pruned += {name: custom_target(input: source, output: [name + '.xsd', f'beyond_@name@.inc'],
    command: [python, files('prune.py'), '@INPUT@', '@OUTPUT@', beyond_lean])}
endforeach
