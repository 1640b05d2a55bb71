#include "tools/bench/served_world.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace yonder::bench {
namespace {

constexpr std::chrono::minutes longest_start{20};

std::string whole_file(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

std::optional<double> number_after(const std::string& text, const std::string& label) {
  const std::size_t at = text.find(label);
  if (at == std::string::npos) return std::nullopt;
  return std::stod(text.substr(at + label.size()));
}

}  // namespace

ServedWorld::ServedWorld(const std::filesystem::path& program, const std::filesystem::path& world,
                         const std::string& database_url)
    : log_(world / "log") {
  std::filesystem::remove(log_);
  const Descriptor folder(open(world.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  process_.emplace(Launch{{program, "serve", world, "--dev", "--db", database_url, "--drain-wait=0",
                           "--game=127.0.0.1:0", "--admin=127.0.0.1:0", "--http=127.0.0.1:0"},
                          folder.number(),
                          log_.filename(),
                          {geteuid(), getegid()}});
  if (!wait_until([this] { return !process_->running() || is_ready(); }, longest_start) ||
      !process_->running())
    throw std::runtime_error("the server did not become ready. Its log:\n" + log());
}

double ServedWorld::metric(const std::string& series) const {
  const std::optional<double> value = number_after(get("/metrics"), '\n' + series + ' ');
  if (!value) throw std::runtime_error("the server has no metric " + series);
  return *value;
}

double ServedWorld::peak_resident_bytes() const {
  const std::string status = whole_file(fmt::format("/proc/{}/status", process_->id()));
  const std::optional<double> kibibytes = number_after(status, "VmHWM:");
  if (!kibibytes) throw std::runtime_error("the server has ended. Its log:\n" + log());
  return *kibibytes * 1024;
}

std::string ServedWorld::log() const {
  return whole_file(log_);
}

bool ServedWorld::is_ready() {
  if (http_port_ == 0) {
    const std::string text = log();
    const std::string lines = text.substr(0, text.rfind('\n') + 1);
    http_port_ = static_cast<int>(number_after(lines, "http 127.0.0.1:").value_or(0));
    game_ = fmt::format("127.0.0.1:{:.0f}", number_after(lines, "game 127.0.0.1:").value_or(0));
  }
  return http_port_ != 0 && get("/readyz").starts_with("HTTP/1.1 200");
}

std::string ServedWorld::get(const std::string& path) const {
  const Descriptor peer(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const timeval patience{.tv_sec = 60};
  setsockopt(peer.number(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  const sockaddr_in address{.sin_family = AF_INET,
                            .sin_port = htons(static_cast<std::uint16_t>(http_port_)),
                            .sin_addr = {htonl(INADDR_LOOPBACK)}};
  const std::string request =
      fmt::format("GET {} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n", path);
  if (connect(peer.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      send(peer.number(), request.data(), request.size(), MSG_NOSIGNAL) < 0)
    return {};
  std::string reply;
  std::array<char, 4096> part{};
  for (ssize_t size = 0; (size = read(peer.number(), part.data(), part.size())) > 0;)
    reply.append(part.data(), static_cast<std::size_t>(size));
  return reply;
}

}  // namespace yonder::bench
