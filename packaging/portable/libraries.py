"""The libraries that a portable package holds: Debian 12's versions, which daekit's tests run with.

Those that are only headers come from binary packages.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from builders import Archive, Autotools, CMake, Copy, Job, Library, PkgConfig
from debian import Pin
from fetch import output_of


@dataclass(frozen=True)
class IcuData:
    """Of 31 MB, keeps the converters, their names, and the case folding of file names."""

    genccode_options: str
    left_out: str = "$^"  # A regular expression for converters.

    def __call__(self, job: Job) -> None:
        (whole,) = job.files("source/data/in/icudt*l.dat")
        unused = [item for item in output_of("icupkg", "--list", whole).decode().split()
                  if not re.fullmatch(r".*\.cnv|cnvalias\.icu|nfkc_cf\.nrm", item) or re.match(self.left_out, item)]
        (job.source / "unused.lst").write_text("\n".join(unused) + "\n")
        job.run("icupkg", "--remove", "unused.lst", whole, whole.name)
        job.run("genccode", *self.genccode_options.split(), "--entrypoint", whole.stem.removesuffix("l"), whole.name)


def lua_sources(job: Job) -> None:
    """Leaves out the two programs. Debian's build writes the header, for a search path that daekit never uses."""
    for program in job.files("src/lua.c src/luac.c"):
        program.unlink()
    (job.source / "src/lua5.4-deb-multiarch.h").write_text('#define DEB_HOST_MULTIARCH ""\n')


LIBRARIES = [
    Library(
        "cli11", "BSD-3-Clause",
        Pin("c/cli11/libcli11-dev_2.1.2+ds-1_all.deb",
            "f1f6ee9ec053e0e0bcec47345e241b6a8ee006321248b4329e9ce88d2b4b64a8"), "",
        [Copy("usr/include/*")]),
    Library(
        "dragonbox", "BSL-1.0",
        Pin("d/dragonbox/libdragonbox-dev_1.1.3-1_amd64.deb",
            "d928cd7c6894393a918316dab1c39edb74b793e06d7a530d454118069bb766aa"), "",
        [Copy("usr/include/dragonbox-*/*"), PkgConfig("dragonbox")]),
    # Debian 13's, as GCC 14 refuses the one before.
    Library(
        "dtl", "BSD-3-Clause",
        Pin("d/dtl/libdtl-dev_1.21-1_all.deb",
            "c159474ddce2e72b37d8336721a42142b078af7d41baddb609678b5cda0e2d35"), "",
        [Copy("usr/include/*")]),
    Library(
        "eigen", "MPL-2.0 AND BSD-3-Clause",
        Pin("e/eigen3/libeigen3-dev_3.4.0-4_all.deb",
            "1a167bb381acb90c1d8450a8f3e66a09d216dbc64b33ac8a082a0912513ef939"), "",
        [Copy("usr/include/*"), Copy("usr/share/eigen3", "share"),
         PkgConfig("eigen3", cflags="-I${prefix}/include/eigen3 -DEIGEN_MPL2_ONLY")]),
    Library(
        "fast-float", "MIT",
        Pin("f/fast-float/libfast-float-dev_3.9.0-1_amd64.deb",
            "2ec2a50472c2e99e3b5fdc776c2dca645ca760bac24c6624cc2a220db1b7d16d"), "",
        [Copy("usr/include/*")]),
    Library(
        "nlohmann-json", "MIT",
        Pin("n/nlohmann-json3/nlohmann-json3-dev_3.11.2-2_all.deb",
            "ec57940def6b6186c30be0e0ee81d1e58f86d11a54a145b28686a1e3e4aae801"), "",
        [Copy("usr/include/*")]),
    Library(
        "utfcpp", "BSL-1.0",
        Pin("u/utfcpp/libutfcpp-dev_3.2.3-1_amd64.deb",
            "4efe072571dfce7855f9aacce168ce4886f5af192a7294ca258b1ebf7ac4e71f"), "",
        [Copy("usr/include/utf8cpp")]),
    Library(
        # Without TLS, it may be had under the eCos licence, which lets any program link it statically.
        "libmicrohttpd", "GPL-2.0-or-later WITH eCos-exception-2.0",
        Pin("libm/libmicrohttpd/libmicrohttpd_0.9.75-6.dsc",
            "c0f8a9cd77c41285d2d48fc68bbee2e460a55042fcd5d3f6b9946c017d4b6846"),
        "AUTHORS COPYING doc/ecos.texi doc/gpl-2.0.texi",
        [Autotools("--disable-https --disable-bauth --disable-dauth --disable-postprocessor --disable-httpupgrade "
                   "--disable-messages --disable-curl --disable-doc --disable-examples"),
         PkgConfig("libmicrohttpd", "-lmicrohttpd -pthread")]),
    Library(
        "xsd", "LicenseRef-GPL-2.0-with-XSD-FLOSS-exception",
        Pin("x/xsd/xsd_4.0.0-9.dsc",
            "e38dde8566362d77333b98805980814d609941755748b6f86b4e86a132f8255e"),
        "xsd/libxsd/LICENSE xsd/libxsd/GPLv2 xsd/libxsd/FLOSSE",
        [Copy("xsd/libxsd/xsd")]),
    Library(
        "fmt", "MIT",
        Pin("f/fmtlib/fmtlib_9.1.0+ds1-2.dsc",
            "1c8982464f1281f5b7d42ca24e058d80d71db7c381b278cc22cbdb40c534f0c5"), "LICENSE.rst",
        [Copy("include/fmt"), Archive("fmt", "src/format.cc", "-Iinclude", "CXX"), PkgConfig("fmt", "-lfmt")]),
    Library(
        "zlib", "Zlib",
        Pin("z/zlib/zlib_1.2.13.dfsg-1.dsc",
            "3fa1e6b2fc525062aa88207dda52fed8e045373c809d362fe8a2bfbf7cf515a8"), "LICENSE",
        [Copy("zlib.h zconf.h"), Archive("z", "*.c", "-DHAVE_UNISTD_H")]),
    Library(
        "bzip2", "bzip2-1.0.6",
        Pin("b/bzip2/bzip2_1.0.8-5.dsc",
            "ed9c40f4de3f9e064535e15eac1c61a0f606763db98f4579dbc04067b94a8944"), "LICENSE",
        [Copy("bzlib.h"),
         Archive("bz2", "blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c")]),
    Library(
        "libzip", "BSD-3-Clause",
        Pin("libz/libzip/libzip_1.7.3-1.dsc",
            "2b905c3e6277bb4ae62c4464c5c7bbbd6661715d5b3c0f94523c34df6d1f4d1e"), "LICENSE",
        [CMake("zip", "ENABLE_GNUTLS=OFF ENABLE_MBEDTLS=OFF ENABLE_OPENSSL=OFF ENABLE_LZMA=OFF BUILD_TOOLS=OFF "
                      "BUILD_REGRESS=OFF BUILD_EXAMPLES=OFF BUILD_DOC=OFF"),
         PkgConfig("libzip", "-lzip -lbz2 -lz")]),
    Library(
        "libdeflate", "MIT",
        Pin("libd/libdeflate/libdeflate_1.14-1.dsc",
            "1f82791c5ac5623ed110e09cc991471deebfe4c419414392d1242e122c6f4c19"), "COPYING",
        [Copy("libdeflate.h"),
         Archive("deflate", "lib/*.c lib/*/*.c", "-I."),
         PkgConfig("libdeflate", "-ldeflate")]),
    Library(
        "meshoptimizer", "MIT",
        Pin("m/meshoptimizer/meshoptimizer_0.18+dfsg-2.dsc",
            "c91b6368104922737d1f4145deb61efa3c19642714b8faccf9d09d42f13643a3"), "LICENSE.md",
        [Copy("src/meshoptimizer.h"), Archive("meshoptimizer", "src/*.cpp", compiler="CXX")]),
    Library(
        "libsquish", "MIT",
        Pin("libs/libsquish/libsquish_1.15-3.dsc",
            "4bb0642f92b18ec35ec596f638fe5887820041b16e4c27feefe5c6a374701645"), "LICENSE.txt",
        [Copy("squish.h"), Archive("squish", "*.cpp", "-I.", "CXX")]),
    Library(
        "stb", "MIT",
        Pin("libs/libstb/libstb_0.0~git20220908.8b5f1f3+ds-1.dsc",
            "0daeb4140927e95287abc8395453f21d7c9d9c803d2407f4046d6e3a29e8e813"), "LICENSE",
        [Copy("stb_image.h stb_image_write.h"),
         Archive("stb", "stb_image.h stb_image_write.h",
                 "-x c -DSTB_IMAGE_IMPLEMENTATION -DSTB_IMAGE_WRITE_IMPLEMENTATION"),
         PkgConfig("stb", "-lstb")]),
    Library(
        "tinygltf", "MIT",
        Pin("t/tinygltf/tinygltf_2.7.0+dfsg-2.dsc",
            "a7dc5cbcb9fd805a31e0c4776179ed154e526b8779940e719acc98818cd7ec46"), "LICENSE",
        [Copy("tiny_gltf.h"), Archive("tinygltf", "tiny_gltf.h", "-x c++ -DTINYGLTF_IMPLEMENTATION", "CXX")]),
    Library(
        "qhull", "Qhull",
        Pin("q/qhull/qhull_2020.2-5.dsc",
            "6d15f831f18a8d17e6f2e213dbcda2faa345d0da3b0e945cfafd92904349f684"), "COPYING.txt",
        [Copy("src/libqhull_r"), Archive("qhull_r", "src/libqhull_r/*.c"), PkgConfig("qhull_r", "-lqhull_r")]),
    Library(
        "lua", "MIT",
        Pin("l/lua5.4/lua5.4_5.4.4-3+deb12u1.dsc",
            "d47c50154294a68c8a209c5d61bc09e5b22891c01b7c47501ac3f9725eb4a813"), "debian/copyright",
        [lua_sources,
         Copy("src/lua.h src/luaconf.h src/lauxlib.h src/lualib.h src/lua5.4-deb-multiarch.h"),
         Archive("lua5.4-c++", "src/*.c", "-x c++ -DLUA_COMPAT_5_3 -DLUA_USE_POSIX", "CXX"),
         PkgConfig("lua5.4-c++", "-llua5.4-c++")]),
    Library(
        "mimalloc", "MIT",
        Pin("m/mimalloc/mimalloc_2.0.9+ds-2.dsc",
            "fb324e4faaa693d90f5bf0a8e652ea96f41d4c7f6ea432ea819756e8f70ce42d"), "LICENSE",
        [Copy("include/mimalloc.h"), Archive("mimalloc", "src/static.c", "-Iinclude -ftls-model=initial-exec")]),
    Library(
        "icu", "Unicode-DFS-2016 AND ICU",
        Pin("i/icu/icu_72.1-3+deb12u1.dsc",
            "8fd50a21664422b2dd5df4e20175dce3396c89a3a85363db26dd4529bba62a92"), "LICENSE",
        [Copy("source/common/unicode"),
         Archive("icuuc", "source/common/*.cpp", "-Isource/common -DU_COMMON_IMPLEMENTATION -DU_ENABLE_DYLOAD=0 "
                 "-DUCONFIG_NO_FILE_IO -DUCONFIG_NO_BREAK_ITERATION -DUCONFIG_NO_IDNA -DUCONFIG_NO_SERVICE", "CXX"),
         IcuData("--assembly gcc"),
         # Only for assembly does genccode heed the name of the entry point.
         Archive("icudata", "icudt*_dat.[csS]", "-Isource/common -Dicudt72l_dat=icudt72_dat"),
         PkgConfig("icu-uc", "-licuuc -licudata")]),
    Library(
        "xerces-c", "Apache-2.0",
        Pin("x/xerces-c/xerces-c_3.2.4+debian-1.dsc",
            "91c996da5d51667b3a02dd7a05d09b1c6a38cd331df152239d0bc790caa35d48"), "LICENSE NOTICE",
        [CMake("xerces-c", "network=OFF transcoder=icu message-loader=inmemory xmlch-type=char16_t", "src"),
         PkgConfig("xerces-c", "-lxerces-c -licuuc -licudata")]),
    Library(
        "libccd", "BSD-3-Clause",
        Pin("libc/libccd/libccd_2.1-2.dsc",
            "751b4bbc0de870180a027b9ca040ac2efe88728863e548f19aa6b97cf07ace60"), "BSD-LICENSE",
        [CMake("ccd", "ENABLE_DOUBLE_PRECISION=ON LIBM_LIBRARY=m")]),
    Library(
        "fcl", "BSD-3-Clause",
        Pin("f/fcl/fcl_0.7.0-3.dsc",
            "5820f12c02d35ba1693b7839273a55e3b58d7fcd137839011330bf4dc6347832"), "LICENSE",
        [CMake("fcl", "FCL_STATIC_LIBRARY=ON FCL_WITH_OCTOMAP=OFF FCL_USE_X64_SSE=OFF CMAKE_UNITY_BUILD=ON "
                      "CMAKE_UNITY_BUILD_BATCH_SIZE=56")]),
]

# The large tables of mainframes, old Unix systems and Big5-HKSCS, which would add 2 MB to the download.
RARE_CONVERTERS = (r"cns-|euc-tw|icu-internal|iso-ir-165|jisx-212"
                   r"|ibm-(93[03579]|949|954|964|971|1364|137[15]|1388|139[09]|547[18]|16684|33722)_")


def for_webassembly(step: Callable[[Job], None]) -> Callable[[Job], None]:
    if isinstance(step, IcuData):
        return IcuData("", RARE_CONVERTERS)
    return step


WEBASSEMBLY_LIBRARIES = [library._replace(steps=list(map(for_webassembly, library.steps))) for library in LIBRARIES
                         if library.name not in ("libmicrohttpd", "fcl", "libccd", "mimalloc")]
