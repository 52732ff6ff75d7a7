# Finds Khronos's COLLADA schemas. Defines collada_1_5_xsd and collada_1_4_1_xsd.
project('collada-schema', version: '1.5.0', meson_version: '>=1.0.0')

fs = import('fs')
checksums = {
  'collada_schema_1_5.xsd': 'bd495e80fc86a8467f8c3ce6ae9a29b950e2f2ef40650e432a01e5b071507986',
  'collada_schema_1_4_1.xsd': '49266165027329388e710ade6a424116570cda6776cbf3623f7b8c78c727b0ff',
}
folders = ['/usr/lib/opencollada', '/usr/share/opencollada', '/usr/local/share/collada']
if get_option('collada_schema_dir') != ''
  folders = [meson.global_source_root() / get_option('collada_schema_dir')]
endif

schemas = {}
foreach name, checksum : checksums
  foreach folder : folders
    if name not in schemas and fs.is_file(folder / name)
      schemas += {name: files(folder / name)}
      if fs.hash(folder / name, 'sha256') != checksum
        warning(folder / name, 'is not the known schema (SHA-256', checksum + '); verdicts may differ.')
      endif
    endif
  endforeach
  if name not in schemas
    error(name, 'is not in', ', '.join(folders) + '. On Debian or Ubuntu: apt-get install opencollada-tools.',
      'Elsewhere, get both schemas from https://www.khronos.org/collada/ and pass -Dcollada_schema_dir=FOLDER.')
  endif
endforeach

collada_1_5_xsd = schemas['collada_schema_1_5.xsd']
collada_1_4_1_xsd = schemas['collada_schema_1_4_1.xsd']
