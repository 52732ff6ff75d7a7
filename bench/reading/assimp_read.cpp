// Reads a file with assimp, without post-processing.
#include <assimp/Importer.hpp>
#include <cstdlib>

int main(int count, char** arguments) {
  Assimp::Importer importer;
  std::_Exit(count == 2 && importer.ReadFile(arguments[1], 0) ? 0 : 1);  // Like daekit, it frees nothing.
}
