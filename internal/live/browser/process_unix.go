//go:build !windows

package browser

import (
	"os"
	"os/exec"
	"syscall"
)

// The path of a socket has about 100 bytes, and Chromium adds 45 to that of the temporary folder.
const maxTempDir = 55

// prepare hands the pipes over as descriptors 3 and 4, and gives the browser a process group to be killed by.
func prepare(cmd *exec.Cmd, in, out *os.File) error {
	cmd.ExtraFiles = []*os.File{in, out}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if len(os.TempDir()) > maxTempDir {
		cmd.Env = append(cmd.Environ(), "TMPDIR=/tmp")
	}
	return nil
}

func kill(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }

// startJanitor has a shell delete the profile should this process die without closing the browser.
// The browser itself exits when its pipe closes, which takes it a moment.
func startJanitor(profile string) (dismiss func()) {
	cmd := exec.Command("/bin/sh", "-c", `read -r _; for pause in 1 4; do sleep "$pause"; rm -rf -- "$0"; done`, profile)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := cmd.StdinPipe(); err != nil || cmd.Start() != nil {
		return func() {}
	}
	return func() {
		kill(cmd.Process)
		_ = cmd.Wait()
	}
}
