include "Shared.td"

def NVGPU_Dialect : Dialect { let name = "nvgpu"; let cppNamespace = "::mine::nvgpu"; }
def NVGPU_Window : Window<NVGPU_Dialect>;
def NVGPU_LaneOp : Op<NVGPU_Dialect, "lane"> { let arguments = (ins NVGPU_Window:$window); }
