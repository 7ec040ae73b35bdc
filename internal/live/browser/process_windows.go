package browser

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// prepare hands the pipes over as inherited handles, which a flag names.
func prepare(cmd *exec.Cmd, in, out *os.File) error {
	handles := []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())}
	for _, handle := range handles {
		if err := syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return err
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: handles}
	cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", handles[0], handles[1]))
	return nil
}

func kill(p *os.Process) {
	if exec.Command("taskkill", "/f", "/t", "/pid", strconv.Itoa(p.Pid)).Run() != nil {
		_ = p.Kill()
	}
}

func startJanitor(string) (dismiss func()) { return func() {} }
