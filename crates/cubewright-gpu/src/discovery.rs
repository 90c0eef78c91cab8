//! Whether there is a GPU. CubeCL panics where a library or a card is missing, so that is asked first.

use cubecl::Runtime;
use cubecl::cuda::{CudaDevice, CudaRuntime, install};
use cubecl::wgpu::{WgpuDevice, WgpuRuntime};
use wgpu::{Backends, DeviceType, Features, Instance, InstanceDescriptor};

use crate::Gpu;
use crate::card::Card;

/// If this environment variable is set, a software Vulkan device is taken as the GPU. It checks logic, and is very slow.
pub const SOFTWARE: &str = "CUBEWRIGHT_SOFTWARE_GPU";

pub fn find() -> Result<Box<dyn Gpu>, String> {
    let is_software = std::env::var_os(SOFTWARE).is_some_and(|value| !value.is_empty());
    let why_not_cuda = match (!is_software).then(cuda) {
        Some(Ok(card)) => return Ok(Box::new(card)),
        Some(Err(reason)) => reason,
        None => "a software device is asked for",
    };
    match wgpu(is_software) {
        Some(card) => Ok(Box::new(card)),
        None => Err(format!("{why_not_cuda}, and no device of Vulkan or Metal has 64-bit integers")),
    }
}

#[allow(unsafe_code)]
fn cuda() -> Result<Card<CudaRuntime>, &'static str> {
    // SAFETY: Each only loads one of NVIDIA's own libraries, as CubeCL is about to.
    let [has_driver, has_compiler] =
        unsafe { [cudarc::driver::sys::is_culib_present(), cudarc::nvrtc::sys::is_culib_present()] };
    let context = has_driver
        .then(|| cudarc::driver::CudaContext::new(0).ok())
        .flatten()
        .ok_or("there is no CUDA device")?;
    if !has_compiler || !install::cuda_path().is_some_and(|path| path.join("include/cuda_runtime.h").exists())
    {
        return Err("CUDA needs NVRTC on the library path, and the toolkit's headers under CUDA_PATH");
    }
    let (name, (free, _)) = context
        .name()
        .ok()
        .zip(cudarc::driver::result::mem_get_info().ok())
        .ok_or("the CUDA device does not answer")?;
    Ok(Card::new(CudaRuntime::client(&CudaDevice::new(0)), format!("{name}, by CUDA"), Some(free as u64)))
}

pub fn wgpu(is_software: bool) -> Option<Card<WgpuRuntime>> {
    let backends = Backends::VULKAN | Backends::METAL;
    let instance =
        Instance::new(InstanceDescriptor { backends, ..InstanceDescriptor::new_without_display_handle() });
    let adapters = cubecl::future::block_on(instance.enumerate_adapters(backends));
    let kinds = match is_software {
        true => vec![(DeviceType::Cpu, WgpuDevice::Cpu)],
        false => vec![
            (DeviceType::DiscreteGpu, WgpuDevice::DiscreteGpu(0)),
            (DeviceType::IntegratedGpu, WgpuDevice::IntegratedGpu(0)),
        ],
    };
    kinds.into_iter().find_map(|(kind, device)| {
        let adapter = adapters.iter().find(|adapter| adapter.get_info().device_type == kind)?;
        let name = format!("{}, by {}", adapter.get_info().name, adapter.get_info().backend);
        adapter
            .features()
            .contains(Features::SHADER_INT64)
            .then(|| Card::new(WgpuRuntime::client(&device), name, None))
    })
}
