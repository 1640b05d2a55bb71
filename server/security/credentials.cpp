// gRPC's C++ credentials can check calls only under TLS, and its interceptors cannot refuse one, so
// a listener's are made with the C interface.
#include "server/security/credentials.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/descriptor.pb.h>
#include <grpc/grpc_security.h>
#include <grpcpp/client_context.h>
#include <grpcpp/security/credentials.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/channel_arguments.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <span>
#include <stdexcept>
#include <vector>

namespace yonder::security {
namespace {

constexpr const char* link_secret_key = "yonder-link-secret";
constexpr std::chrono::seconds least_between_warnings{10};

using Metadata = std::span<const grpc_metadata>;

std::string_view text_of(const grpc_slice& slice) {
  return {reinterpret_cast<const char*>(GRPC_SLICE_START_PTR(slice)), GRPC_SLICE_LENGTH(slice)};
}

std::vector<std::string_view> values_of(Metadata metadata, std::string_view key) {
  std::vector<std::string_view> values;
  for (const grpc_metadata& entry : metadata)
    if (text_of(entry.key) == key) values.push_back(text_of(entry.value));
  return values;
}

// The path is "/package.Service/Method".
bool only_reads(std::string_view path) {
  // Clients try v1 first, and fall back only when they are told that it is not implemented.
  if (path == "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo" ||
      path == "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo")
    return true;
  if (!path.starts_with('/')) return false;
  std::string name(path.substr(1));
  std::ranges::replace(name, '/', '.');
  const auto* method = google::protobuf::DescriptorPool::generated_pool()->FindMethodByName(name);
  return method &&
         method->options().idempotency_level() == google::protobuf::MethodOptions::NO_SIDE_EFFECTS;
}

grpc::Status judge_admin_token(const Guard& guard, std::string_view path, std::string_view token) {
  if (guard.rank_of(token) == Rank::operating || only_reads(path)) return grpc::Status::OK;
  return {grpc::StatusCode::PERMISSION_DENIED, "a viewer may not do this; it needs an operator"};
}

grpc::Status judge_admin_call(const Guard& guard, Metadata metadata) {
  const std::vector<std::string_view> paths = values_of(metadata, ":path");
  const std::string_view path = paths.size() == 1 ? paths.front() : "";
  if (path == "/grpc.health.v1.Health/Check") return grpc::Status::OK;
  return judge_admin_token(guard, path, bearer_token(values_of(metadata, "authorization")));
}

grpc::Status judge_link_call(const Guard& guard, Metadata metadata) {
  const std::vector<std::string_view> secrets = values_of(metadata, link_secret_key);
  if (secrets.size() == 1 && guard.admits_link(secrets.front())) return grpc::Status::OK;
  return {grpc::StatusCode::UNAUTHENTICATED, "the link's secret is not one of this shard's"};
}

grpc::Status verdict_of(const std::function<grpc::Status()>& judge) {
  try {
    return judge();
  } catch (const BadToken& refusal) {
    return {grpc::StatusCode::UNAUTHENTICATED, refusal.what()};
  } catch (const std::exception&) {
    return {grpc::StatusCode::INTERNAL, "the token could not be checked"};
  }
}

// What gRPC's callbacks point at.
struct Door {
  const Guard& guard;
  Port port;
  std::mutex mutex;
  Certificate shown;
  std::chrono::steady_clock::time_point quiet_until;

  void log_refusal(const grpc::Status& refusal) {
    const auto now = std::chrono::steady_clock::now();
    const std::scoped_lock lock(mutex);
    if (now < quiet_until) return;
    quiet_until = now + least_between_warnings;
    spdlog::warn("refused a call on the {} port: {}", name_of(port), refusal.error_message());
  }

  grpc::Status judge(Metadata metadata) const {
    return verdict_of([&] {
      return port == Port::link ? judge_link_call(guard, metadata)
                                : judge_admin_call(guard, metadata);
    });
  }
};

void check_call(void* state, grpc_auth_context*, const grpc_metadata* metadata, std::size_t count,
                grpc_process_auth_metadata_done_cb done, void* call) {
  Door& door = *static_cast<Door*>(state);
  const grpc::Status verdict = door.judge({metadata, count});
  if (!verdict.ok()) door.log_refusal(verdict);
  done(call, nullptr, 0, nullptr, 0, static_cast<grpc_status_code>(verdict.error_code()),
       verdict.error_message().c_str());
}

// Asked before each handshake.
grpc_ssl_certificate_config_reload_status fetch_certificate(
    void* state, grpc_ssl_server_certificate_config** config) {
  Door& door = *static_cast<Door*>(state);
  const std::scoped_lock lock(door.mutex);
  const std::shared_ptr<const Keys> keys = door.guard.keys();
  const Certificate& current = keys->certificates.at(door.port);
  if (current == door.shown) return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_UNCHANGED;
  door.shown = current;
  const grpc_ssl_pem_key_cert_pair pair{current.key_pem.c_str(), current.chain_pem.c_str()};
  // gRPC insists on authorities for clients' certificates, though it asks for none.
  *config = grpc_ssl_server_certificate_config_create(current.chain_pem.c_str(), &pair, 1);
  return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_NEW;
}

class DoorCredentials final : public grpc::ServerCredentials {
 public:
  DoorCredentials(const Guard& guard, Port port) : guard_(guard), port_(port) {}

  void SetAuthMetadataProcessor(const std::shared_ptr<grpc::AuthMetadataProcessor>&) override {
    throw std::logic_error("the guard checks this port's calls");
  }

 private:
  int AddPortToServer(const std::string& address, grpc_server* server) override {
    auto* door = new Door{guard_, port_};
    grpc_server_credentials* credentials =
        guard_.settings().tls.contains(port_)
            ? grpc_ssl_server_credentials_create_with_options(
                  grpc_ssl_server_credentials_create_options_using_config_fetcher(
                      GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE, fetch_certificate, door))
            : grpc_insecure_server_credentials_create();
    // The game's services check tokens themselves, since they need the account.
    grpc_server_credentials_set_auth_metadata_processor(
        credentials, {.process = port_ == Port::game ? nullptr : check_call,
                      .destroy = [](void* state) { delete static_cast<Door*>(state); },
                      .state = door});
    const int bound = grpc_server_add_http2_port(server, address.c_str(), credentials);
    grpc_server_credentials_release(credentials);
    return bound;
  }

  const Guard& guard_;
  Port port_;
};

}  // namespace

std::shared_ptr<grpc::ServerCredentials> listening_credentials(const Guard& guard, Port port) {
  if (guard.trusting()) return grpc::InsecureServerCredentials();
  return std::make_shared<DoorCredentials>(guard, port);
}

std::function<grpc::Status(std::string_view, std::string_view)> call_check(const Guard& guard,
                                                                           Port port) {
  if (port == Port::game) {
    return [&guard](std::string_view, std::string_view token) {
      return verdict_of([&] {
        guard.account_of(token);
        return grpc::Status::OK;
      });
    };
  }
  return [door = std::make_shared<Door>(guard, Port::http)](std::string_view path,
                                                            std::string_view token) {
    grpc::Status verdict = verdict_of([&] { return judge_admin_token(door->guard, path, token); });
    if (!verdict.ok()) door->log_refusal(verdict);
    return verdict;
  };
}

std::string token_of(const grpc::ServerContextBase& call) {
  std::vector<std::string_view> values;
  for (const auto& [key, value] : call.client_metadata())
    if (key == "authorization") values.emplace_back(value.data(), value.size());
  return bearer_token(values);
}

std::shared_ptr<grpc::ChannelCredentials> link_credentials(const Guard& guard,
                                                           grpc::ChannelArguments& arguments) {
  if (!guard.settings().tls.contains(Port::link)) return grpc::InsecureChannelCredentials();
  arguments.SetSslTargetNameOverride(guard.settings().link_name);
  return grpc::SslCredentials({.pem_root_certs = guard.keys()->link_authority_pem});
}

void present_link_secret(const Guard& guard, grpc::ClientContext& context) {
  if (!guard.trusting()) context.AddMetadata(link_secret_key, guard.keys()->link_secrets.front());
}

}  // namespace yonder::security
