// What the keys need of OpenSSL. Faults are std::runtime_error, and never quote a key.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/security/keys.h"

namespace yonder::security {

// 256 bits, in hexadecimal.
std::string random_secret();
// Its time says nothing of where they differ.
bool same_secret(std::string_view first, std::string_view second);

// For RSA of at least 2048 bits, or P-256. The public key is written afresh, so that one key has
// one text.
Key public_key_from(const std::string& pem);
Key private_key_from(const std::string& pem);

// That the key is the certificate's, and that both would serve for TLS.
void check_certificate(const Certificate& certificate);
void check_authority(const std::string& pem);

struct TrialCertificate {
  std::string authority_pem;  // whose key is thrown away
  Certificate certificate;
};
// Good for a year. A host is a name or a number.
TrialCertificate make_trial_certificate(const std::vector<std::string>& hosts);

}  // namespace yonder::security
