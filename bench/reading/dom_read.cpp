// Reads a file into collada-dom's typed tree.
#include <dae.h>

#include <cstdlib>

int main(int count, char** arguments) {
  DAE database;
  std::_Exit(count == 2 && database.open(arguments[1]) ? 0 : 1);  // Like daekit, it frees nothing.
}
