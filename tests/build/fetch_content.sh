#!/usr/bin/env bash
# Builds the example in a project that fetches Pentathlon from a git URL, and has its own Kokkos.
#
#   fetch_content.sh KOKKOS_DIR [CMAKE_ARGUMENT...]
# shellcheck source=tests/build/harness.sh
source "$(dirname "$0")/harness.sh"

command -v git >/dev/null || skip "there is no git"

readonly repository=$scratch/repository project=$scratch/project
copy_checkout "$repository" CMakeLists.txt cmake include scripts src
git -C "$repository" init --quiet --initial-branch main
git -C "$repository" add .
git -C "$repository" -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false \
  commit --quiet --message Snapshot

copy_checkout "$project" examples/tour.cpp
cat >"$project/CMakeLists.txt" <<PROJECT
cmake_minimum_required(VERSION 3.25)
project(Tour CXX)
find_package(Kokkos REQUIRED)
include(FetchContent)
FetchContent_Declare(Pentathlon GIT_REPOSITORY "file://$repository" GIT_TAG main)
FetchContent_MakeAvailable(Pentathlon)
add_executable(tour tour.cpp)
target_link_libraries(tour PRIVATE Pentathlon::pentathlon)
PROJECT

# The library alone must not ask for what only the command needs.
cmake -S "$project" -B "$project/build" -G Ninja --no-warn-unused-cli -DKokkos_DIR="$1" "${@:2}" \
  -DCMAKE_DISABLE_FIND_PACKAGE_{benchmark,CLI11,GTest,KokkosKernels,nlohmann_json}=ON
cmake --build "$project/build"
"$project/build/tour"
