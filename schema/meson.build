official_schemas = subproject('collada-schema')
official_1_5_xsd = official_schemas.get_variable('collada_1_5_xsd')
official_1_4_1_xsd = official_schemas.get_variable('collada_1_4_1_xsd')

xml_xsd = files('xml.xsd')
mathml_xsd = files('mathml.xsd')
msim_xsd = files('msim_extra.xsd')
batch_xsd = files('batch.xsd')
collada_xsd = custom_target(input: official_1_5_xsd, output: 'collada.xsd',
  command: [python, files('apply_errata.py'), '@INPUT@', '@OUTPUT@'])
