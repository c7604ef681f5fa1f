#include "scene/packing.hpp"

#include <tomcrypt.h>
#include <zlib.h>

#include <array>
#include <memory>
#include <vector>

#include "core/errors.hpp"
#include "scene/json.hpp"

namespace eddy {
namespace {

constexpr const char* kDamaged = "The link is damaged: its patch does not decode. Ask for it to be sent again.";

std::vector<Bytef> decode(std::string_view packed) {
  // No encoding ends one character into a group of four, but a link that was cut off can.
  if (packed.size() % 4 == 1) packed.remove_suffix(1);
  std::vector<Bytef> bytes(packed.size() + 1);
  uLongf size = bytes.size();
  const auto* digits = reinterpret_cast<const Bytef*>(packed.data());
  if (base64url_strict_decode(digits, packed.size(), bytes.data(), &size) != CRYPT_OK) throw InputError(kDamaged);
  bytes.resize(size);
  return bytes;
}

}  // namespace

std::string pack(std::string_view text) {
  uLongf size = compressBound(text.size());
  std::vector<Bytef> bytes(size);
  compress2(bytes.data(), &size, reinterpret_cast<const Bytef*>(text.data()), text.size(), Z_BEST_COMPRESSION);
  std::string packed(2 * size + 4, '\0');
  uLongf length = packed.size();
  base64url_encode(bytes.data(), size, reinterpret_cast<Bytef*>(packed.data()), &length);
  packed.resize(length);
  return packed;
}

// Streaming tells a cut from damage, and stops a deflate bomb before it has been inflated.
std::string unpack(std::string_view packed) {
  std::vector<Bytef> bytes = decode(packed);
  z_stream stream{};
  stream.next_in = bytes.data();
  stream.avail_in = static_cast<uInt>(bytes.size());
  if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> cleanup(&stream, inflateEnd);

  std::string text;
  std::array<Bytef, 16384> chunk{};
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = chunk.data();
    stream.avail_out = chunk.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) throw InputError("The link is cut off: the end of its patch is missing.");
    if (status != Z_OK && status != Z_STREAM_END) throw InputError(kDamaged);
    text.append(chunk.begin(), chunk.end() - stream.avail_out);
    if (text.size() > kMaxDocumentBytes) throw InputError("The link inflates past the limit of 8 MB.");
  }
  return text;
}

}  // namespace eddy
