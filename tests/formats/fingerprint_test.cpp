#include "formats/fingerprint.h"

#include <gtest/gtest.h>

#include "tests/support/files.h"

namespace yonder::test {
namespace {

using formats::fingerprint_of;

TEST(Fingerprint, ChangesWithContentAndWithNothingElse) {
  const ScratchDir first;
  const ScratchDir second;
  for (const ScratchDir* folder : {&first, &second}) folder->write("graphs/a.yaml", "root: fail");
  for (const char* other : {"scenes/a.yaml", ".git/a.yaml", "notes.txt"}) second.write(other, "x");
  EXPECT_EQ(fingerprint_of(first.path()), fingerprint_of(second.path()));

  second.write("graphs/a.yaml", "root: succeed");
  EXPECT_NE(fingerprint_of(first.path()), fingerprint_of(second.path()));
}

}  // namespace
}  // namespace yonder::test
