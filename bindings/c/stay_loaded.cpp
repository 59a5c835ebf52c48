// TBB's workers outlive the engines, so the DLL that holds their code must never be unloaded.
#ifdef _WIN32
#include <windows.h>

namespace {

HMODULE own_module = nullptr;
[[maybe_unused]] const BOOL is_pinned =
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       reinterpret_cast<LPCWSTR>(&own_module), &own_module);

}  // namespace
#endif
