// Public keys, and tokens that PyJWT 2.6 signed with their private halves, which were not kept.
// Each is for the account "auth|ann", from https://login.example, and lasts until 2100.
#pragma once

namespace yonder::test {

constexpr const char* rsa_public = R"(
-----BEGIN PUBLIC KEY-----
MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAsiWCLDh7p0wPpmYpC9fL
AlyBplqjBcwgBPSuvuv5oF/ML/fUeVN0YFdJK4/v57HL7d9fWghVHP1KU2uUKKwh
l4Pbi3Mhs0RffHviLw91kwnptyWJGafWYVSP88R5qJxzWALxbaVHdPv+U21KcNqo
iMSFybLgE4U7bh1LOsGH7itY6Ix2FxYc1XLbwGqQCh7PiFDpfR9hq0vFLw6sA0m9
yAzXlGTD2zAa8BQCNh4TqUcf4/EHkDjU4rq4rR033q/ndC1tK3kmuQB8QdWuDIuL
Si6nxQvf4c7SS/ZDE3CcDQuj70Lvua57lh5CPMqOj2sD3UxMCikpTdPQx8Qos/AH
RQIDAQAB
-----END PUBLIC KEY-----
)";

constexpr const char* p256_public = R"(
-----BEGIN PUBLIC KEY-----
MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEBuiqsiC6l5wG88mQwOw070LlbpyI
WuKwHMmJU3GbdNZXJrBBbZ0qnoN9z0ihkmhTet7grhSanLQTPRmSHJMLcA==
-----END PUBLIC KEY-----
)";

constexpr const char* short_rsa_public = R"(
-----BEGIN PUBLIC KEY-----
MIGfMA0GCSqGSIb3DQEBAQUAA4GNADCBiQKBgQC4SIuCcfPZLNRTWNqlFK7ELYhd
SP0lmm533nQhLM1+3xB0iqceNlEac9g9cMJ9cAO8Uf/g2UH1Ilo5YSqvD13HoUIX
Z7iGVIxd+z6NgOhJb6MKbogNGhLNanD2mmqGGVvju7XWNX/0dRscyf0a7lsDI0pL
wmXRkqPJCx+l1jxDNQIDAQAB
-----END PUBLIC KEY-----
)";

constexpr const char* p384_public = R"(
-----BEGIN PUBLIC KEY-----
MHYwEAYHKoZIzj0CAQYFK4EEACIDYgAE22EZ1ZisJhqMz41fBRIu71rQ3KEZo3cm
2azPE8CsYYMalEdBlpKOJNQx05+ZciPIuVQ4PyWnj+HCFmZJYBXG6iHpBD8fNEcR
hYtE2q4vWqqC1GRt9QmagKmBv+JsGW2R
-----END PUBLIC KEY-----
)";

constexpr const char* shared_secret = "0123456789abcdef0123456789abcdef";

constexpr const char* hs256_token =
    "eyJhbGciOiJIUzI1NiIsImtpZCI6ImgiLCJ0eXAiOiJhdCtqd3QifQ.eyJzdWIiOiJhdXRofGFubiIsImF1ZCI6WyJza"
    "G9wIiwieW9uZGVyIl0sImlzcyI6Imh0dHBzOi8vbG9naW4uZXhhbXBsZSIsImV4cCI6NDEwMjQ0NDgwMH0.habUQh9FF"
    "NSFTAqeD7yo3n3mcSkyEJuJSYP92HFMEbM";

constexpr const char* rs256_token =
    "eyJhbGciOiJSUzI1NiIsImtpZCI6InIiLCJ0eXAiOiJhdCtqd3QifQ.eyJzdWIiOiJhdXRofGFubiIsImF1ZCI6WyJza"
    "G9wIiwieW9uZGVyIl0sImlzcyI6Imh0dHBzOi8vbG9naW4uZXhhbXBsZSIsImV4cCI6NDEwMjQ0NDgwMH0.pcD3zdUdw"
    "L0OkNc7q3I5_FNQjkuC1_44jj1gm5ljgukCeNXhRaIsuxP30y9aJ40yJdoe65cK4ZcuCWiHdzwPZDem2uMH0eIeTdSRt"
    "yi6c8XdVCj3EuhXO3sje9D44m2CvswCQVIVj_NdaFbJol9adwJJRsAjNVsdsgZLWC56unOCBLEIXc-KQSXPI8Q87vcxt"
    "H8kUhawiFwXyv5om2wWDqgHxVHHg7KKMROknyXvMnGKgdVrRq5KNNmVPxfFpYD0bac3xwO3zfy33V3yzGU06jYcwGxhO"
    "o_UtQeXEk9ZtmLZ7sA52Hh9q1HZpmChJlhLj0kmlYUZyIbarqHRuQm8rQ";

constexpr const char* es256_token =
    "eyJhbGciOiJFUzI1NiIsImtpZCI6Im5vL2ZpbGUrbmFtZT0iLCJ0eXAiOiJhdCtqd3QifQ.eyJzdWIiOiJhdXRofGFub"
    "iIsImF1ZCI6WyJzaG9wIiwieW9uZGVyIl0sImlzcyI6Imh0dHBzOi8vbG9naW4uZXhhbXBsZSIsImV4cCI6NDEwMjQ0N"
    "DgwMH0.7IPMC2JmDb4JIDmaDYLP43LrLVJYI228dg-SGTKd0VT5ROrzfxuDx_BXyWFf9FSBrAKBixBRPDj_-hPAogCsF"
    "g";

}  // namespace yonder::test
