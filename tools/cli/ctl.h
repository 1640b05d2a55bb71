// What the commands of `yonder ctl` share.
#pragma once

#include <grpcpp/client_context.h>
#include <nlohmann/json.hpp>

#include <memory>
#include <string>
#include <vector>

#include "tools/cli/client_flags.h"
#include "tools/cli/command_line.h"
#include "tools/client/channel.h"
#include "yonder/v1/admin_service.grpc.pb.h"

namespace yonder::cli::ctl {

using Json = nlohmann::ordered_json;
using Stub = v1::AdminService::Stub;
using Table = std::vector<std::vector<std::string>>;

struct DeathFlags {
  std::int64_t killer = 0;
  std::string name;
  std::string killer_name;
  std::string sort;
  std::string kind;
  std::string map;
  std::string place;
  bool near = false;
  bool far = false;
  std::string since;
  std::string before;
};

// Which server to call, and as whom.
struct Access {
  std::string admin;
  std::string token_file;
  ClientFlags client;
};

struct Options {
  Access access;
  bool json = false;
  std::int64_t timeout_s = 120;
  std::int64_t id = 0;
  std::int64_t limit = 50;
  std::string page;
  std::string role;
  std::string cause;
  std::string graph;
  std::vector<std::string> arguments;
  std::string signal;
  std::string scenario;
  std::string player;
  std::string item;
  std::string step;
  std::string event;
  DeathFlags deaths;
};

// An answer in both of its forms.
struct Report {
  Json json;
  std::string text;
  int status = exit_ok;
};

void add_access_flags(CommandLine command, Access& access);
std::string address_of(const Options& options);
std::shared_ptr<grpc::ChannelInterface> channel_to(const Options& options);
// Sets its deadline and its token.
void prepare(const Options& options, grpc::ClientContext& context);
void throw_unless_ok(const grpc::Status& status, const std::string& address);

template <class AnyStub, class Request, class Response>
Response call(const Options& options,
              grpc::Status (AnyStub::*method)(grpc::ClientContext*, const Request&, Response*),
              const Request& request = {}) {
  AnyStub stub(channel_to(options));
  grpc::ClientContext context;
  prepare(options, context);
  Response response;
  throw_unless_ok((stub.*method)(&context, request, &response), address_of(options));
  return response;
}

std::string plain(std::string_view flag, const std::string& text);
Json id_json(std::uint64_t id);
std::string or_dash(const std::string& text);
std::string calendar_text(std::int64_t time_ms);
std::string format_table(const Table& rows);

// In ctl_history.cpp.
Report deaths(const Options& options);
Report successions(const Options& options);
Report events(const Options& options);
Report start_event(const Options& options);

// In ctl_scenarios.cpp.
Report scenarios(const Options& options);
Report attach(const Options& options);
Report detach(const Options& options);

// In ctl_items.cpp.
Report belongings(const Options& options);
Report transfers(const Options& options);
Report totals(const Options& options);

}  // namespace yonder::cli::ctl
