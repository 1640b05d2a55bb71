#include "server/security/crypto.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <array>
#include <memory>
#include <stdexcept>

namespace yonder::security {
namespace {

constexpr int least_rsa_bits = 2048;
constexpr long hour_s = 3600;
constexpr long year_s = hour_s * 24 * 365;

template <class Thing, auto Free>
using Owned = std::unique_ptr<Thing, std::integral_constant<decltype(Free), Free>>;
using Bio = Owned<BIO, BIO_free>;
using KeyPair = Owned<EVP_PKEY, EVP_PKEY_free>;
using Paper = Owned<X509, X509_free>;

// An error left in the thread's queue would be taken for that of its next TLS call.
void require(bool holds, const char* fault = "OpenSSL failed") {
  ERR_clear_error();
  if (!holds) throw std::runtime_error(fault);
}

// OpenSSL would otherwise ask at the terminal.
int no_passphrase(char*, int, int, void*) {
  return -1;
}

Bio reading(const std::string& pem) {
  return Bio(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())));
}

std::string written_by(const auto& write) {
  const Bio out(BIO_new(BIO_s_mem()));
  require(out && write(out.get()) == 1);
  std::string text(BIO_ctrl_pending(out.get()), '\0');
  BIO_read(out.get(), text.data(), static_cast<int>(text.size()));
  return text;
}

KeyPair read_private(const std::string& pem) {
  KeyPair key(PEM_read_bio_PrivateKey(reading(pem).get(), nullptr, no_passphrase, nullptr));
  require(key != nullptr, "there is no private key in PEM, without a passphrase");
  return key;
}

std::vector<Paper> read_papers(const std::string& pem) {
  constexpr std::string_view opening = "-----BEGIN CERTIFICATE-----";
  std::vector<Paper> papers;
  for (std::size_t at = pem.find(opening); at != std::string::npos;
       at = pem.find(opening, at + 1)) {
    const std::string rest = pem.substr(at);
    Paper paper(PEM_read_bio_X509(reading(rest).get(), nullptr, no_passphrase, nullptr));
    require(paper != nullptr, "a certificate is damaged");
    papers.push_back(std::move(paper));
  }
  require(!papers.empty(), "there is no certificate in PEM");
  return papers;
}

Algorithm algorithm_of(const EVP_PKEY& key) {
  if (EVP_PKEY_get_base_id(&key) == EVP_PKEY_RSA && EVP_PKEY_get_bits(&key) >= least_rsa_bits)
    return Algorithm::rs256;
  std::array<char, 64> curve{};
  EVP_PKEY_get_group_name(&key, curve.data(), curve.size(), nullptr);
  require(std::string_view(curve.data()) == SN_X9_62_prime256v1,
          "the key must be RSA of at least 2048 bits, or on the curve P-256");
  return Algorithm::es256;
}

KeyPair new_key() {
  KeyPair key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"));
  require(key != nullptr);
  return key;
}

struct Extension {
  int id;
  std::string value;
};

// With no `issuer` it is its own.
Paper issue(const std::string& name, EVP_PKEY& key, const std::vector<Extension>& extensions,
            X509* issuer, EVP_PKEY& issuers_key) {
  Paper paper(X509_new());
  require(paper != nullptr);
  if (!issuer) issuer = paper.get();
  require(X509_set_version(paper.get(), X509_VERSION_3) &&
          ASN1_INTEGER_set(X509_get_serialNumber(paper.get()), issuer == paper.get() ? 1 : 2) &&
          X509_gmtime_adj(X509_getm_notBefore(paper.get()), -hour_s) &&
          X509_gmtime_adj(X509_getm_notAfter(paper.get()), year_s) &&
          X509_NAME_add_entry_by_txt(X509_get_subject_name(paper.get()), "CN", MBSTRING_ASC,
                                     reinterpret_cast<const unsigned char*>(name.c_str()), -1, -1,
                                     0) &&
          X509_set_issuer_name(paper.get(), X509_get_subject_name(issuer)) &&
          X509_set_pubkey(paper.get(), &key));
  X509V3_CTX context{};
  X509V3_set_ctx(&context, issuer, paper.get(), nullptr, nullptr, 0);
  for (const auto& [id, value] : extensions) {
    const Owned<X509_EXTENSION, X509_EXTENSION_free> extension(
        X509V3_EXT_conf_nid(nullptr, &context, id, value.c_str()));
    require(extension && X509_add_ext(paper.get(), extension.get(), -1));
  }
  require(X509_sign(paper.get(), &issuers_key, EVP_sha256()) > 0);
  return paper;
}

std::string alternative_names(const std::vector<std::string>& hosts) {
  std::vector<std::string> names;
  names.reserve(hosts.size());
  for (const std::string& host : hosts) {
    in6_addr number{};
    const bool numeric = inet_pton(AF_INET, host.c_str(), &number) == 1 ||
                         inet_pton(AF_INET6, host.c_str(), &number) == 1;
    names.push_back((numeric ? "IP:" : "DNS:") + host);
  }
  return fmt::format("{}", fmt::join(names, ","));
}

}  // namespace

std::string random_secret() {
  std::array<unsigned char, 32> bytes{};
  require(RAND_bytes(bytes.data(), bytes.size()) == 1, "the system gave no random bytes");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

bool same_secret(std::string_view first, std::string_view second) {
  return first.size() == second.size() &&
         CRYPTO_memcmp(first.data(), second.data(), first.size()) == 0;
}

Key public_key_from(const std::string& pem) {
  require(pem.find("PRIVATE KEY") == std::string::npos,
          "it is a private key; give its public half, from `openssl pkey -pubout`");
  const KeyPair key(PEM_read_bio_PUBKEY(reading(pem).get(), nullptr, no_passphrase, nullptr));
  require(key != nullptr, "there is no public key in PEM ('BEGIN PUBLIC KEY')");
  return {.algorithm = algorithm_of(*key),
          .material = written_by([&](BIO* out) { return PEM_write_bio_PUBKEY(out, key.get()); })};
}

Key private_key_from(const std::string& pem) {
  return {.algorithm = algorithm_of(*read_private(pem)), .material = pem};
}

void check_certificate(const Certificate& certificate) {
  const std::vector<Paper> chain = read_papers(certificate.chain_pem);
  const KeyPair key = read_private(certificate.key_pem);
  require(X509_check_private_key(chain.front().get(), key.get()) == 1,
          "the key is not the certificate's");
  algorithm_of(*key);  // gRPC shakes hands on no other curve
  const Owned<SSL_CTX, SSL_CTX_free> trial(SSL_CTX_new(TLS_server_method()));
  for (const Paper& paper : chain) {
    require(trial && SSL_CTX_use_certificate(trial.get(), paper.get()) == 1,
            "a certificate's key or signature is too weak for TLS");
  }
}

void check_authority(const std::string& pem) {
  read_papers(pem);
}

TrialCertificate make_trial_certificate(const std::vector<std::string>& hosts) {
  const KeyPair authoritys_key = new_key();
  const Paper authority =
      issue("Yonder trial authority " + random_secret().substr(0, 8), *authoritys_key,
            {{NID_basic_constraints, "critical,CA:TRUE"},
             {NID_key_usage, "critical,keyCertSign"},
             {NID_subject_key_identifier, "hash"}},
            nullptr, *authoritys_key);
  const KeyPair key = new_key();
  const Paper paper = issue("Yonder trial server", *key,
                            {{NID_basic_constraints, "critical,CA:FALSE"},
                             {NID_ext_key_usage, "serverAuth"},
                             {NID_authority_key_identifier, "keyid"},
                             {NID_subject_alt_name, alternative_names(hosts)}},
                            authority.get(), *authoritys_key);
  return {written_by([&](BIO* out) { return PEM_write_bio_X509(out, authority.get()); }),
          {written_by([&](BIO* out) { return PEM_write_bio_X509(out, paper.get()); }),
           written_by([&](BIO* out) {
             return PEM_write_bio_PrivateKey(out, key.get(), nullptr, nullptr, 0, nullptr, nullptr);
           })}};
}

}  // namespace yonder::security
