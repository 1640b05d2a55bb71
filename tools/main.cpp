#include <yonder/server.h>

int main(int argc, char** argv) {
  return yonder::api::run(argc, argv);
}
