//go:build js && wasm

// Worker carries the jobs of package page into a browser's worker, where worker.js calls them.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"syscall/js"

	"example.com/scramble/cmd/internal/page"
)

func main() {
	js.Global().Set("runJob", js.FuncOf(func(_ js.Value, args []js.Value) any {
		// A job waits for its goroutines, which a call from JavaScript must not do.
		go answer(args[0], args[1])
		return nil
	}))
	select {}
}

// answer runs a request, as worker.js describes it. It calls send with a kind of message, a
// text, and perhaps a file.
func answer(request, send js.Value) {
	defer func() {
		if fault := recover(); fault != nil {
			sendJSON(send, "refusal", page.AsRefusal(fmt.Errorf("%v; try the command instead", fault)), nil)
		}
	}()
	form := page.Form{
		FileName: request.Get("fileName").String(),
		File:     bytesOf(request.Get("file")),
		Tours:    bytesOf(request.Get("tours")),
		Plain:    bytesOf(request.Get("plain")),
		Progress: func(text string) { sendJSON(send, "progress", text, nil) },
	}
	var reply page.Reply
	err := json.Unmarshal([]byte(request.Get("fields").String()), &form.Fields)
	if err == nil {
		// Nothing cancels the context: the page stops a job by ending its whole worker.
		reply, err = page.Jobs()[request.Get("job").String()](context.Background(), form)
	}
	switch {
	case err != nil:
		sendJSON(send, "refusal", page.AsRefusal(err), nil)
	case reply.Value != nil:
		sendJSON(send, "value", reply.Value, nil)
	default:
		sendJSON(send, "file", reply.About, reply.File)
	}
}

func bytesOf(array js.Value) []byte {
	if array.IsUndefined() {
		return nil
	}
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func sendJSON(send js.Value, kind string, value any, file []byte) {
	text, _ := json.Marshal(value) // Every reply is made to be sent as JSON.
	array := js.Global().Get("Uint8Array").New(len(file))
	js.CopyBytesToJS(array, file)
	send.Invoke(kind, string(text), array)
}
