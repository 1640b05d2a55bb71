// A small world in which most commands can succeed, with two players beside each other.
#pragma once

#include "tests/stage/stage.h"

namespace yonder::test {

struct Market : Stage {
  Market();

  RecordId ada = join("Ada");
  RecordId bo = join("Bo");
};

}  // namespace yonder::test
