file(GLOB_RECURSE protos CONFIGURE_DEPENDS *.proto)
file(GLOB_RECURSE services CONFIGURE_DEPENDS *_service.proto)

# Generated sources repeat their private names.
set(CMAKE_UNITY_BUILD OFF)

# The messages stand alone, so that the gateway's logic links no transport.
add_library(proto_messages STATIC)
protobuf_generate(TARGET proto_messages PROTOS ${protos} IMPORT_DIRS ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(proto_messages SYSTEM PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
target_link_libraries(proto_messages PUBLIC protobuf::libprotobuf)

add_library(proto_services STATIC)
protobuf_generate(TARGET proto_services PROTOS ${services} IMPORT_DIRS ${CMAKE_CURRENT_SOURCE_DIR}
  LANGUAGE grpc GENERATE_EXTENSIONS .grpc.pb.h .grpc.pb.cc
  PLUGIN "protoc-gen-grpc=\$<TARGET_FILE:gRPC::grpc_cpp_plugin>")
target_link_libraries(proto_services PUBLIC proto_messages gRPC::grpc++)
# Reflection, viewers' rights and browsers' calls all go by descriptors, and the linker would drop
# that of a file which holds a service and no message.
foreach(service ${services})
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${service})
  string(REPLACE "_" "_5f" name ${name})
  string(REPLACE "/" "_2f" name ${name})
  string(REPLACE "." "_2e" name ${name})
  target_link_options(proto_services INTERFACE LINKER:--undefined=descriptor_table_${name})
endforeach()

# For the Python example, and the tests of the edge.
set(python_folder ${PROJECT_BINARY_DIR}/python)
add_custom_command(OUTPUT ${python_folder}/yonder/v1/game_service_pb2.py
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${python_folder}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${python_folder}
  COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR}
    --python_out=${python_folder} --pyi_out=${python_folder} ${protos}
  DEPENDS ${protos})
add_custom_target(proto_python ALL DEPENDS ${python_folder}/yonder/v1/game_service_pb2.py)
