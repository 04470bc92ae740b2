# The runtime is compiled ahead into one static archive. The linker takes from it only the object
# files that a program reaches, so code that calls an optional library must sit in files that
# nothing else refers to.

# What `needs: "part"` on a built-in adds to the link, as pkg-config packages. Every program
# needs `core`.
runtime_parts = {
  'core': ['bdw-gc'],
  'gpu': ['sdl2', 'libpng'],
  'image': ['SDL2_image', 'libpng'],
  'model': ['assimp', 'jansson', 'SDL2_image', 'libpng'],
  'text': ['freetype2'],
  'sound': ['SDL2_mixer'],
}

# A shipped program's libraries are in its target's kit, whose flags targets/set_up.py gives.
runtime_packages = []
if not is_shipped
  libm = cc.find_library('m')
  runtime_packages = [libm, dependency('cglm').partial_dependency(compile_args: true, includes: true)]
  foreach part, packages : runtime_parts
    foreach package : packages
      runtime_packages += dependency(package, include_type: 'system')
    endforeach
  endforeach
endif

# The part `compute` shares its rounds among the cores by gcc's OpenMP.
has_openmp = cc.get_id() == 'gcc'
openmp_link_flags = has_openmp ? ['-lgomp'] : []
if not is_shipped
  runtime_packages += declare_dependency(link_args: openmp_link_flags)
endif

subdir('glad')
runtime_includes = [include_directories('.', 'include'), glad_includes]

# Outside os/, the C library declares only what ISO C has. Packages' flags would bring POSIX back.
iso_c_only = ['-U_GNU_SOURCE', '-U_DEFAULT_SOURCE', '-U_XOPEN_SOURCE', '-U_REENTRANT',
  '-Werror=implicit-function-declaration']

subdir('os')
subdir('core')
subdir('platform')
subdir('device')
subdir('gpu')
subdir('compute')
subdir('frame')
subdir('assets')
subdir('image')
subdir('model')
subdir('input')
subdir('mesh')
subdir('text')
subdir('sound')
subdir('profile')
subdir('embed')

runtime_flags = [iso_c_only, '-fno-math-errno', '-ffp-contract=off']
runtime_archive = static_library('ssc',
  glad_sources, core_sources, platform_sources, device_sources, gpu_sources, compute_sources,
  frame_sources,
  assets_sources, image_sources, model_sources, input_sources, mesh_sources, text_sources,
  sound_sources, profile_sources, is_shipped ? [] : embed_sources,
  include_directories: runtime_includes,
  dependencies: runtime_packages,
  link_whole: os_library,
  c_args: runtime_flags,
  override_options: 'c_std=c11',
  pic: not is_shipped,
  install: true,
  install_dir: home_folder,
)

# For the programs that read models by paths that they work out.
if target == 'linux'
  static_library('ssc-importer', importer_sources,
    include_directories: runtime_includes,
    c_args: runtime_flags,
    override_options: 'c_std=c11',
  )
endif
if is_shipped
  subdir_done()
endif

runtime_dependency = declare_dependency(
  link_with: runtime_archive,
  sources: glad_header,
  include_directories: runtime_includes,
  dependencies: runtime_packages,
)
subdir('model/tool')
subdir('pack')
subdir('reload')
