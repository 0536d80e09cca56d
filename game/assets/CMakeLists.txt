# zxasset: turns editable art and data into assembly source. Every .cpp here is linked in.
find_package(PNG REQUIRED)
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(zx_assets OBJECT ${sources})
target_link_libraries(zx_assets PUBLIC zx_media PNG::PNG PkgConfig::md4c PRIVATE zx_options)
target_compile_options(zx_assets PRIVATE -O0)

add_executable(zxasset main.cpp)
target_link_libraries(zxasset PRIVATE zx_options zx_assets)
target_compile_options(zxasset PRIVATE -O0)
