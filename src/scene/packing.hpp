// Text made small and safe for a link: a zlib stream (deflate with a checksum), in base64url.
#pragma once

#include <string>
#include <string_view>

namespace eddy {

std::string pack(std::string_view text);

// Throws an InputError if the packed text is cut off, damaged, or inflates past the limit on a scene's size.
std::string unpack(std::string_view packed);

}  // namespace eddy
