// What the commands of `yonder ctl` share. Each family of commands has a file and flags of its own,
// and is named in ctl_families.h.
#pragma once

#include <grpcpp/client_context.h>
#include <grpcpp/support/sync_stream.h>

#include <functional>
#include <memory>
#include <string>

#include "tools/cli/client_flags.h"
#include "tools/cli/command_line.h"
#include "tools/cli/ctl_flags.h"
#include "tools/cli/ctl_report.h"

namespace yonder::cli::ctl {

// Which server to call, and as whom.
struct Access {
  std::string admin;
  std::string token_file;
  ClientFlags client;
};

// The flags that every command takes.
struct Options {
  Access access;
  bool json = false;
  bool csv = false;
  std::int64_t timeout_s = 0;  // zero when not given

  Format format() const;
};

class Commands {
 public:
  explicit Commands(CommandLine program);

  CommandLine add(const std::string& name, const std::string& about,
                  std::function<Report(const Options&)> command);

 private:
  std::shared_ptr<Options> options_;
  CommandLine ctl_;
};

// Commands that share a struct of flags, which lives as long as they do.
template <class Flags>
class Family {
 public:
  explicit Family(Commands& commands) : commands_(commands) {}

  Flags& flags() { return *flags_; }
  CommandLine add(const std::string& name, const std::string& about,
                  Report (*command)(const Options&, const Flags&)) {
    return commands_.add(name, about, [given = flags_, command](const Options& options) {
      return command(options, *given);
    });
  }

 private:
  Commands& commands_;
  std::shared_ptr<Flags> flags_ = std::make_shared<Flags>();
};

enum class CallSort : std::uint8_t { unary, stream };

std::shared_ptr<grpc::ChannelInterface> channel_to(const Options& options);
// Sets its token and its deadline. A stream has none unless --timeout gives one.
void prepare(const Options& options, grpc::ClientContext& context, CallSort sort);
void throw_unless_ok(const Options& options, const grpc::Status& status);

template <class Stub, class Request, class Response>
Response call(const Options& options,
              grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
              const Request& request = {}) {
  Stub stub(channel_to(options));
  grpc::ClientContext context;
  prepare(options, context, CallSort::unary);
  Response response;
  throw_unless_ok(options, (stub.*method)(&context, request, &response));
  return response;
}

// Hands each message of a stream to `take`, until that returns false, the stream ends or --timeout
// has passed. `take` prints with a LinePrinter, and the command then returns an empty Report.
template <class Stub, class Request, class Response>
void follow(const Options& options,
            std::unique_ptr<grpc::ClientReader<Response>> (Stub::*method)(grpc::ClientContext*,
                                                                          const Request&),
            const Request& request, const auto& take) {
  Stub stub(channel_to(options));
  grpc::ClientContext context;
  prepare(options, context, CallSort::stream);
  const auto reader = (stub.*method)(&context, request);
  for (Response response; reader->Read(&response);) {
    if (take(response)) continue;
    context.TryCancel();
    return;
  }
  const grpc::Status status = reader->Finish();
  if (status.error_code() != grpc::StatusCode::DEADLINE_EXCEEDED) throw_unless_ok(options, status);
}

// Asks the server when it was given by name.
std::uint64_t id_of(const Options& options, const Subject& subject);

}  // namespace yonder::cli::ctl
