// What the commands of `yonder ctl` share.
#pragma once

#include <grpcpp/client_context.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <string>
#include <vector>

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

struct Options {
  std::string admin = "127.0.0.1:7401";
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

std::string address_of(const Options& options);
void throw_unless_ok(const grpc::Status& status, const std::string& address);

template <class Request, class Response>
Response call(const Options& options,
              grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
              const Request& request = {}) {
  const std::string address = address_of(options);
  Stub stub(client::open_channel(address));
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + std::chrono::seconds(options.timeout_s));
  Response response;
  throw_unless_ok((stub.*method)(&context, request, &response), address);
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
