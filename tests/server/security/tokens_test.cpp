#include "server/security/tokens.h"

#include <gmock/gmock.h>

#include "server/security/guard.h"

namespace yonder::security {
namespace {

TEST(Tokens, InDevelopmentTheTokenIsTheAccount) {
  const Guard guard;
  EXPECT_EQ(guard.account_of("ada@example"), "ada@example");
  EXPECT_EQ(guard.account_of(""), "dev");
  EXPECT_THROW(guard.account_of("a b"), BadToken);
  EXPECT_THROW(guard.account_of(std::string(129, 'a')), BadToken);
}

}  // namespace
}  // namespace yonder::security
