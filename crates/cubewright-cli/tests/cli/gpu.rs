//! `--device gpu`. With the feature, a software Vulkan device stands in for the card.

use crate::{Ran, cubewright};

fn on_software(args: &[&str]) -> Ran {
    Ran::of(cubewright(args).env("CUBEWRIGHT_SOFTWARE_GPU", "1"), "")
}

#[test]
fn no_gpu_is_said_plainly() {
    for args in [&["solve", "R"][..], &["coset", "R"], &["campaign", "run", "none.campaign"]] {
        let mut command = cubewright(args);
        command
            .args(["--device", "gpu"])
            .env("CUBEWRIGHT_SOFTWARE_GPU", "1")
            .env("VK_DRIVER_FILES", "none.json");
        let ran = Ran::of(&mut command, "");
        assert!(ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains("no usable GPU"), "{ran:?}");
    }
}

#[test]
#[cfg_attr(not(feature = "gpu"), ignore = "needs the feature gpu")]
fn the_benchmark_agrees_with_the_cpu() {
    let ran = on_software(
        &"benchmark --json --tables cached --sizes 16M --length 12 --checked 4 --time 0.001 --cosets 0"
            .split(' ')
            .collect::<Vec<_>>(),
    );
    assert_eq!((ran.status, &ran.json()[1]["checked"]), (0, &4.into()), "{ran:?}");
    assert_eq!(on_software(&["solve", "R", "--device", "gpu", "--method", "cfop"]).status, 2);
}

#[test]
#[cfg(feature = "gpu")]
#[ignore = "slow: a quarter of an hour, and 10 GiB"]
fn a_cosets_counts_are_the_cpus() {
    let counts = |device| {
        on_software(&["coset", "R U F", "--depth", "11", "--json", "--device", device]).json()[0]["counts"]
            .clone()
    };
    assert_eq!(counts("gpu").as_array().unwrap(), counts("cpu").as_array().unwrap());
}
