file(GLOB_RECURSE protos CONFIGURE_DEPENDS *.proto)
file(GLOB_RECURSE services CONFIGURE_DEPENDS *_service.proto)

# The messages stand alone, so that the gateway's logic links no transport.
add_library(proto_messages STATIC)
protobuf_generate(TARGET proto_messages PROTOS ${protos} IMPORT_DIRS ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(proto_messages SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(proto_messages PUBLIC protobuf::libprotobuf)

add_library(proto_services STATIC)
protobuf_generate(TARGET proto_services PROTOS ${services} IMPORT_DIRS ${CMAKE_CURRENT_SOURCE_DIR}
  LANGUAGE grpc GENERATE_EXTENSIONS .grpc.pb.h .grpc.pb.cc
  PLUGIN "protoc-gen-grpc=\$<TARGET_FILE:gRPC::grpc_cpp_plugin>")
target_link_libraries(proto_services PUBLIC proto_messages gRPC::grpc++)
