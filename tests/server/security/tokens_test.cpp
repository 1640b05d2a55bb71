#include "server/security/tokens.h"

#include <absl/strings/escaping.h>
#include <gmock/gmock.h>
#include <openssl/err.h>
#include <openssl/hmac.h>
#include <openssl/pem.h>
#include <sys/stat.h>

#include <array>
#include <map>
#include <random>

#include "server/security/crypto.h"
#include "server/security/guard.h"
#include "server/security/trial_keys.h"
#include "tests/server/security/foreign_tokens.h"
#include "tests/support/process.h"

namespace yonder::security {
namespace {

using namespace std::chrono_literals;
using namespace test;
using testing::HasSubstr;
using testing::ThrowsMessage;
namespace fs = std::filesystem;

const WallTime now(1000s);
const std::vector<Key> login_keys{{"h", Algorithm::hs256, shared_secret},
                                  {"r", Algorithm::rs256, rsa_public},
                                  {"e", Algorithm::es256, p256_public}};

std::string handmade(const std::string& payload, const std::string& header = R"({"alg":"HS256"})",
                     const std::string& secret = shared_secret) {
  const std::string text =
      absl::WebSafeBase64Escape(header) + '.' + absl::WebSafeBase64Escape(payload);
  std::array<unsigned char, 32> mac{};
  HMAC(EVP_sha256(), secret.data(), static_cast<int>(secret.size()),
       reinterpret_cast<const unsigned char*>(text.data()), text.size(), mac.data(), nullptr);
  return text + '.' + absl::WebSafeBase64Escape(std::string(mac.begin(), mac.end()));
}

// The account, or the refusal.
std::string verdict(const std::string& token, const std::string& issuer = {}) {
  try {
    return verify_token(token, login_keys, "yonder", issuer, now).subject;
  } catch (const BadToken& refusal) {
    return refusal.what();
  }
}

TEST(Tokens, AnotherLibrarysTokensPassInEachAlgorithm) {
  for (const char* token : {hs256_token, rs256_token, es256_token}) {
    EXPECT_EQ(verdict(token), "auth|ann");
    EXPECT_EQ(verdict(token, "https://login.example"), "auth|ann");
    EXPECT_THAT(verdict(token, "https://other.example"), HasSubstr("not from the issuer"));
  }
}

TEST(Tokens, EachClaimIsEnforced) {
  const std::map<std::string, std::string> verdicts{
      {R"({"sub":"ann!","aud":"yonder","exp":970.5})", "ann!"},
      {R"({"sub":"ann!","aud":"yonder","exp":970})", "has expired"},
      {R"({"sub":"ann!","aud":"yonder","exp":-1})", "has expired"},
      {R"({"sub":"ann!","aud":"yonder"})", "no expiry"},
      {R"({"sub":"ann!","aud":"yonder","exp":"2000"})", "no expiry"},
      {R"({"sub":"ann!","aud":"yonder","exp":2000,"nbf":1030})", "ann!"},
      {R"({"sub":"ann!","aud":"yonder","exp":2000,"nbf":1031})", "not valid yet"},
      {R"({"sub":"ann!","aud":"yonder","exp":2000,"nbf":null})", "not valid yet"},
      {R"({"sub":"ann!","exp":2000})", "audience"},
      {R"({"sub":"ann!","aud":"yonder-admin","exp":2000})", "audience"},
      {R"({"sub":"ann!","aud":["shop",1],"exp":2000})", "audience"},
      {R"({"sub":"ann!","aud":{"x":"yonder"},"exp":2000})", "audience"},
      {R"({"aud":"yonder","exp":2000})", "subject"},
      {R"({"sub":7,"aud":"yonder","exp":2000})", "subject"},
      {R"({"sub":"ann\u0000x","aud":"yonder","exp":2000})", "subject"},
      {R"(["sub"])", "not a JWT"}};
  for (const auto& [payload, expected] : verdicts)
    EXPECT_THAT(verdict(handmade(payload)), HasSubstr(expected)) << payload;
  EXPECT_THAT(verdict(handmade(verdicts.begin()->first + std::string(7000, ' '))),
              HasSubstr("more than 8192 bytes"));
}

TEST(Tokens, TheKeyChoosesTheAlgorithm) {
  const std::string payload = R"({"sub":"ann","aud":"yonder","exp":2000})";
  EXPECT_EQ(verdict(handmade(payload, R"({"alg":"HS256","kid":"h"})")), "ann");
  for (const char* header : {R"({"alg":"none"})", R"({"alg":"HS512"})", R"({"alg":"RS256"})",
                             R"({"alg":1})", "{}", R"({"alg":"HS256","kid":"r"})"})
    EXPECT_THAT(verdict(handmade(payload, header)), HasSubstr("not signed")) << header;
  EXPECT_THAT(verdict(handmade(payload, R"({"alg":"HS256","kid":"r"})", rsa_public)),
              HasSubstr("not signed"));
  EXPECT_THAT(verdict(handmade(payload, R"({"alg":"HS256","crit":["x"]})")), HasSubstr("critical"));
  const std::string bare = handmade(payload, R"({"alg":"none"})");
  EXPECT_THAT(verdict(bare.substr(0, bare.rfind('.') + 1)), HasSubstr("not a JWT"));
  EXPECT_THAT(verdict(handmade(payload, std::string(2500, '[') + std::string(2500, ']'))),
              HasSubstr("not a JWT"));
}

TEST(Tokens, NoDamagedTokenPassesOrLeavesAnErrorForTls) {
  std::mt19937 random(1);
  for (const std::string whole : {hs256_token, rs256_token, es256_token}) {
    for (std::size_t at = 0; at < whole.size(); ++at) {
      std::string changed = whole;
      changed[at] = static_cast<char>(changed[at] ^ (1 << random() % 8));
      ASSERT_NE(verdict(changed), "auth|ann") << at;
      ASSERT_NE(verdict(whole.substr(0, at)), "auth|ann") << at;
      ASSERT_EQ(ERR_peek_error(), 0);
    }
  }
}

TEST(Tokens, APrivateKeySignsForItsPublicHalfAlone) {
  const ScratchDir folder;
  for (EVP_PKEY* pair : {EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"),
                         EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", std::size_t{2048})}) {
    const fs::path file = folder.path() / "admin.a.key";
    BIO* out = BIO_new_file(file.c_str(), "w");
    PEM_write_bio_PrivateKey(out, pair, nullptr, nullptr, 0, nullptr, nullptr);
    PEM_write_bio_PUBKEY(out, pair);
    BIO_free(out);
    EVP_PKEY_free(pair);
    const std::string both = read_file(file);
    const std::array half{public_key_from(both.substr(both.find("-----BEGIN PUBLIC")))};
    const std::string token =
        sign_token(read_signing_key(folder.path(), Purpose::admin), {"ann"}, now);
    EXPECT_EQ(verify_token(token, half, "yonder", {}, now).subject, "ann");
    EXPECT_THAT(verdict(token), HasSubstr("not signed"));
  }
}

TEST(Tokens, InDevelopmentTheTokenIsTheAccount) {
  const Guard guard;
  EXPECT_EQ(guard.account_of("ada@example"), "ada@example");
  EXPECT_EQ(guard.account_of(""), "dev");
  EXPECT_THROW(guard.account_of("a b"), BadToken);
  EXPECT_THROW(guard.account_of(std::string(129, 'a')), BadToken);
}

struct KeyFolder : testing::Test {
  KeyFolder() { make_trial_keys(folder.path(), {}); }

  std::string token(Purpose purpose, const Claims& claims) const {
    return sign_token(read_signing_key(folder.path(), purpose), claims,
                      std::chrono::system_clock::now() + 1h);
  }
  std::string text_of(const char* file) const { return read_secret_file(folder.path() / file); }

  ScratchDir folder;
  Settings settings{.keys_folder = folder.path(), .tls = parse_ports("all")};
};

TEST_F(KeyFolder, PlayersAndAdminsKeysNeverStandInForEachOther) {
  const Guard guard(settings);
  Claims claims{.subject = "ann", .audience = admin_audience, .role = "operator"};
  EXPECT_EQ(guard.rank_of(token(Purpose::admin, claims)), Rank::operating);
  EXPECT_THROW(guard.rank_of(token(Purpose::player, claims)), BadToken);
  claims.role = "viewer";
  EXPECT_EQ(guard.rank_of(token(Purpose::admin, claims)), Rank::viewing);
  claims.role = "king";
  EXPECT_THROW(guard.rank_of(token(Purpose::admin, claims)), BadToken);
  EXPECT_EQ(guard.account_of(token(Purpose::player, {"ann"})), "ann");
  EXPECT_THROW(guard.account_of(token(Purpose::admin, {"ann"})), BadToken);
  EXPECT_THROW(guard.account_of(""), BadToken);
}

TEST_F(KeyFolder, KeysRotateWithoutARestart) {
  const Guard guard(settings);
  const std::string old_token = token(Purpose::player, {"ann"});
  const std::string old_secret = text_of("link.secret");
  folder.write("player.h.secret", std::string(shared_secret) + "\r\n");
  folder.write("player.r.pem", rsa_public);
  folder.write("link.other.secret", std::string(32, 'n'));
  ASSERT_TRUE(eventually([&] { return guard.admits_link(std::string(32, 'n')); }));
  ASSERT_TRUE(eventually([&] { return guard.keys()->players.size() == 3; }));
  EXPECT_EQ(guard.account_of(hs256_token), "auth|ann");
  EXPECT_EQ(guard.account_of(rs256_token), "auth|ann");
  EXPECT_EQ(guard.account_of(old_token), "ann");
  EXPECT_TRUE(guard.admits_link(old_secret));

  fs::remove(folder.path() / "player.trial.secret");
  fs::rename(folder.path() / "link.other.secret", folder.path() / "link.secret");
  ASSERT_TRUE(eventually([&] { return !guard.admits_link(old_secret); }));
  EXPECT_TRUE(eventually([&] { return guard.keys()->players.size() == 2; }));
  EXPECT_THROW(guard.account_of(old_token), BadToken);
  EXPECT_FALSE(guard.admits_link(""));
}

TEST_F(KeyFolder, AFaultyFolderChangesNothing) {
  Guard guard(settings);
  const Keys before = *guard.keys();
  folder.write("player.bad.pem", "half a key");
  folder.write("link.secret", std::string(32, 'n'));
  guard.reread();
  EXPECT_TRUE(*guard.keys() == before);
  fs::remove(folder.path() / "player.bad.pem");
  guard.reread();
  EXPECT_TRUE(guard.admits_link(std::string(32, 'n')));
}

TEST_F(KeyFolder, AWrongFileIsNamedAndNeverQuoted) {
  const std::string player = text_of("player.trial.secret");
  const std::vector<std::array<std::string, 3>> faults{
      {"player.x.secret", "hunter2", "player.x.secret: a secret must have at least 32"},
      {"player.x.secret", rsa_public, "it is PEM"},
      {"player.x.secret", std::string(300'000, 'x'), "more than 262144 bytes"},
      {"player.x.pem", "\n", "player.x.pem: it is empty"},
      {"player.x.pem", player, "no public key"},
      {"player.x.pem", short_rsa_public, "at least 2048 bits"},
      {"player.x.pem", p384_public, "P-256"},
      {"player.x.pem", text_of("tls.key"), "it is a private key"},
      {"player.trial.pem", rsa_public, "another key has its id"},
      {"admin.x.secret", player, "both as a player key and as an admin key"},
      {"link.other.secret", player, "both as a player key and as a link secret"},
      {"link.other.secret", player + " x", "no blanks"},
      {"tls.game.crt", text_of("tls.crt"), "tls.game.key: it is missing"},
      {"tls.crt", text_of("ca.crt"), "tls.crt with tls.key: the key is not the certificate's"},
      {"tls.crt", text_of("tls.crt").substr(0, 200), "damaged"},
      {"ca.crt", player, "ca.crt: there is no certificate"}};
  for (const auto& [file, text, complaint] : faults) {
    const ScratchDir copy;
    fs::copy(folder.path(), copy.path());
    copy.write(file, text);
    settings.keys_folder = copy.path();
    EXPECT_THAT([&] { read_keys(settings); },
                ThrowsMessage<std::runtime_error>(AllOf(
                    HasSubstr(complaint), Not(HasSubstr(player)), Not(HasSubstr("hunter2")))));
  }
}

TEST_F(KeyFolder, OnePublicKeyCannotServeTwiceUnderAnotherSpelling) {
  folder.write("player.x.pem", p256_public);
  folder.write("admin.x.pem", std::string("ours") + p256_public);
  EXPECT_THAT([&] { read_keys(settings); }, ThrowsMessage<std::runtime_error>(HasSubstr("both")));
}

TEST_F(KeyFolder, EachRoleNeedsOnlyItsOwnFiles) {
  const auto lacks = [&](const std::string& what) {
    EXPECT_THAT(
        [&] { read_keys(settings); },
        ThrowsMessage<std::runtime_error>(AllOf(HasSubstr(what), HasSubstr("yonder token init"))));
  };
  fs::remove(folder.path() / "ca.crt");
  lacks("ca.crt");
  fs::remove(folder.path() / "player.trial.secret");
  lacks("player.ID.secret");
  settings.serves_players = false;
  EXPECT_EQ(read_keys(settings).certificates.size(), 3);
  fs::remove(folder.path() / "tls.key");
  lacks("tls.key");
  settings.tls = {Port::link};
  settings.serves_links = false;
  EXPECT_THAT(read_keys(settings).certificates, testing::IsEmpty());
  fs::remove(folder.path() / "link.secret");
  lacks("link.secret");
  fs::remove(folder.path() / "admin.trial.secret");
  lacks("admin.ID.secret");
}

TEST_F(KeyFolder, ThereIsALimitOnKeysAndOnlyRegularFilesAreRead) {
  for (std::size_t count = 1; count < max_keys_per_purpose; ++count)
    folder.write("admin." + std::to_string(count) + ".secret", random_secret());
  EXPECT_EQ(read_keys(settings).admins.size(), max_keys_per_purpose);
  folder.write("admin.more.secret", random_secret());
  EXPECT_THAT([&] { read_keys(settings); },
              ThrowsMessage<std::runtime_error>(HasSubstr("9 admin keys")));
  ASSERT_EQ(mkfifo((folder.path() / "player.x.pem").c_str(), 0600), 0);
  EXPECT_THAT([&] { read_keys(settings); },
              ThrowsMessage<std::runtime_error>(HasSubstr("not a regular file")));
}

}  // namespace
}  // namespace yonder::security
