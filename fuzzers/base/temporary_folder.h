#pragma once

namespace scifuzz {

// Throws SystemFault, naming the folder, unless a file of some mebibytes can be written in it. A
// library that fails on a full disk is not at fault.
void require_room_in_temporary_folder();

}  // namespace scifuzz
