# Finds Khronos's COLLADA schemas, or downloads them into the build folder. Defines collada_1_5_xsd and collada_1_4_1_xsd.
project('collada-schema', version: '1.5.0', meson_version: '>=1.0.0')

fs = import('fs')
checksums = {
  'collada_schema_1_5.xsd': 'bd495e80fc86a8467f8c3ce6ae9a29b950e2f2ef40650e432a01e5b071507986',
  'collada_schema_1_4_1.xsd': '49266165027329388e710ade6a424116570cda6776cbf3623f7b8c78c727b0ff',
}
named_folder = get_option('collada_schema_dir')
python = find_program('python3')
downloads = meson.current_build_dir() / 'downloads'
folders = ['/usr/lib/opencollada', '/usr/share/opencollada', '/usr/local/share/collada', downloads]
if named_folder != ''
  folders = [meson.global_source_root() / named_folder]
endif
by_hand = 'Get the schemas from https://www.khronos.org/collada/ and pass -Dcollada_schema_dir=FOLDER.'

schemas = {}
missing = []
foreach name, checksum : checksums
  foreach folder : folders
    if name not in schemas and fs.is_file(folder / name)
      schemas += {name: folder / name}
      if fs.hash(folder / name, 'sha256') != checksum
        warning(folder / name, 'is not the known schema (SHA-256', checksum + '); verdicts may differ.')
      endif
    endif
  endforeach
  if name not in schemas
    if named_folder != '' or get_option('wrap_mode') == 'nodownload'
      error(name, 'is not in', ', '.join(folders) + '.', by_hand)
    endif
    schemas += {name: downloads / name}
    missing += f'@name@=@checksum@'
  endif
endforeach

if missing.length() > 0
  message('Downloading the COLLADA schemas, as no installed package has them.')
  fetched = run_command(python, files('fetch.py'), downloads, missing, check: false)
  if fetched.returncode() != 0
    error(fetched.stderr() + by_hand)
  endif
endif

# Meson refuses a subproject any file elsewhere in the source folder, where a build folder often is. It takes a copy.
copy = [python, '-c', 'import shutil, sys; shutil.copy2(*sys.argv[1:])']
copies = {}
foreach name, path : schemas
  copies += {name: configure_file(output: name, command: [copy, path, '@OUTPUT@'])}
endforeach
collada_1_5_xsd = copies['collada_schema_1_5.xsd']
collada_1_4_1_xsd = copies['collada_schema_1_4_1.xsd']
