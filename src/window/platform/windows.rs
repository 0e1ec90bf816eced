//! What miniquad leaves undone on Windows. A procedure of ours sees the window's messages before miniquad's does.

// SAFETY: all calls are made on the window's own thread, with its handle, and with pointers only to locals.
#![allow(unsafe_code)]

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::WindowFromDC;
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{ReleaseCapture, SetCapture, VK_CONTROL, VK_PROCESSKEY};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

/// The bits of a mouse message that stand for the left, right and middle buttons.
const HELD_BUTTONS: WPARAM = 0x13;

fn window() -> HWND {
    unsafe { WindowFromDC(wglGetCurrentDC()) }
}

pub fn intercept_messages() {
    unsafe { SetWindowSubclass(window(), Some(intercept), 0, 0) };
}

unsafe extern "system" fn intercept(window: HWND, message: u32, w: WPARAM, l: LPARAM, _: usize, _: usize) -> LRESULT {
    unsafe {
        match message {
            // Otherwise a drag that ends outside the window never ends.
            WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN => _ = SetCapture(window),
            WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP if w & HELD_BUTTONS == 0 => _ = ReleaseCapture(),
            // At these miniquad switches the input method on, though the user has switched it off.
            WM_SETFOCUS | WM_IME_NOTIFY => return DefWindowProcW(window, message, w, l),
            // A key that the input method has used, such as a Backspace within a syllable, is not for us as well.
            WM_KEYDOWN if w == WPARAM::from(VK_PROCESSKEY) => return 0,
            // macroquad empties the clipboard when it sees Ctrl and C down. The other key still tells that Ctrl is held.
            WM_KEYDOWN if w == WPARAM::from(VK_CONTROL) => return 0,
            _ => {}
        }
        DefSubclassProc(window, message, w, l)
    }
}

/// Gives the window this size in pixels, in the middle of the screen, or maximises it if the screen is too small.
pub fn place_window([width, height]: [i32; 2]) {
    let (mut free, mut outer) = (RECT::default(), RECT { left: 0, top: 0, right: width, bottom: height });
    unsafe {
        SystemParametersInfoW(SPI_GETWORKAREA, 0, (&raw mut free).cast(), 0);
        AdjustWindowRect(&raw mut outer, WS_OVERLAPPEDWINDOW, 0);
    }
    let spare_width = (free.right - free.left) - (outer.right - outer.left);
    let spare_height = (free.bottom - free.top) - (outer.bottom - outer.top);
    if spare_width < 0 || spare_height < 0 {
        unsafe { PostMessageW(window(), WM_SYSCOMMAND, SC_MAXIMIZE as WPARAM, 0) };
    } else {
        use macroquad::miniquad::window::{set_window_position, set_window_size};
        set_window_size(width as u32, height as u32);
        set_window_position((free.left + spare_width / 2) as u32, (free.top + spare_height / 2) as u32);
    }
}
