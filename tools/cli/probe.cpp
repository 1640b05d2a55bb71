// For a container's health check, where there is no curl.
#include <fmt/core.h>
#include <openssl/ssl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <memory>

#include "server/edge/address.h"
#include "tools/cli/address_flag.h"
#include "tools/cli/client_flags.h"
#include "tools/cli/commands.h"

namespace yonder::cli {
namespace {

using Stream = std::unique_ptr<BIO, void (*)(BIO*)>;

constexpr std::size_t max_reply_bytes = 4096;

struct ProbeFlags {
  std::string http;
  bool live = false;
  bool tls = false;
  std::int64_t timeout_s = 3;
};

// One alarm bounds the name's look-up, the connection and the answer together.
void give_up_after(std::int64_t seconds) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGALRM, [](int) {
    constexpr std::string_view text = "yonder: the server did not answer in time\n";
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
    _exit(exit_failed);
  });
  alarm(static_cast<unsigned>(seconds));
}

// As with Kubernetes's own probes, the certificate is not checked: nothing secret is sent.
Stream stream_to(const std::string& address, bool tls) {
  const std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)> context(
      tls ? SSL_CTX_new(TLS_client_method()) : nullptr, SSL_CTX_free);
  Stream stream(tls ? BIO_new_ssl_connect(context.get()) : BIO_new(BIO_s_connect()), BIO_free_all);
  if (!stream || BIO_set_conn_hostname(stream.get(), address.c_str()) != 1 ||
      BIO_do_connect(stream.get()) != 1)
    throw std::runtime_error(fmt::format("cannot connect to {}{}", address, tls ? " by TLS" : ""));
  return stream;
}

std::string ask(BIO& stream, const std::string& request) {
  BIO_puts(&stream, request.c_str());
  std::array<char, max_reply_bytes> reply{};
  std::size_t size = 0;
  for (std::size_t more = 0;
       size < reply.size() && BIO_read_ex(&stream, &reply[size], reply.size() - size, &more) == 1;)
    size += more;
  return {reply.data(), size};
}

int run(const ProbeFlags& flags) {
  const std::string address =
      server_address("--http", flags.http, "YONDER_HTTP", EdgeAddresses{}.http);
  const bool tls = flags.tls || environment_asks_tls(security::Port::http);
  give_up_after(flags.timeout_s);
  const std::string reply =
      ask(*stream_to(address, tls),
          fmt::format("GET {} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n\r\n",
                      flags.live ? "/healthz" : "/readyz", address));
  const std::size_t head_end = reply.find("\r\n\r\n");
  if (!reply.starts_with("HTTP/1.1 ") || head_end == std::string::npos)
    throw std::runtime_error(address + " gave no HTTP answer; is it another port, or TLS?");
  std::string body = reply.substr(head_end + 4);
  std::erase_if(body, [](unsigned char byte) { return byte < ' '; });
  fmt::print("{}\n", body);
  return reply.starts_with("HTTP/1.1 200") ? exit_ok : exit_failed;
}

}  // namespace

void add_probe(CommandLine program) {
  const auto flags = std::make_shared<ProbeFlags>();
  program.subcommand("probe", "Ask a server whether it is ready, and exit with 0 if so")
      .text("--http", flags->http, "The server's HTTP address [$YONDER_HTTP, or 127.0.0.1:7402]")
      .flag("--live", flags->live, "Ask only whether it is alive")
      .flag("--tls", flags->tls, "Speak TLS [if $YONDER_TLS names the port]")
      .number("--timeout", flags->timeout_s, 1, 3600, "Seconds to wait for the answer")
      .runs([flags] { return run(*flags); });
}

}  // namespace yonder::cli
