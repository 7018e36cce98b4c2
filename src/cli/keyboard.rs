//! Reading single keys, and leaving the terminal as it was found.

#[cfg(not(unix))]
pub(super) use other::Keyboard;
#[cfg(unix)]
pub(super) use unix::Keyboard;

/// `console` would set the modes afresh for each key, and so could undo what a signal has restored.
#[cfg(unix)]
mod unix {
    use std::fs::File;
    use std::io::{self, IsTerminal, Read};
    use std::os::fd::AsFd;

    use console::Key;
    use rustix::termios::{
        LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr,
    };
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    /// A terminal, and the modes that it had. Dropping it puts them back.
    pub struct Keyboard {
        terminal: File,
        found: Termios,
    }

    impl Keyboard {
        /// Turns echo and line editing off, and makes Ctrl-C a key like any other.
        pub fn open() -> io::Result<Self> {
            // The puzzle may have come through a pipe.
            let terminal = if io::stdin().is_terminal() {
                File::from(io::stdin().as_fd().try_clone_to_owned()?)
            } else {
                File::open("/dev/tty")?
            };
            let found = tcgetattr(&terminal)?;
            let mut fatal = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
            let on_signal = Self { terminal: terminal.try_clone()?, found: found.clone() };

            let mut quiet = found.clone();
            quiet.local_modes.remove(LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG);
            quiet.special_codes[SpecialCodeIndex::VMIN] = 1;
            tcsetattr(&terminal, OptionalActions::Now, &quiet)?;
            std::thread::Builder::new().spawn(move || {
                let signal = fatal.forever().next();
                drop(on_signal);
                signal.map(emulate_default_handler)
            })?;
            Ok(Self { terminal, found })
        }

        pub fn read(&self) -> io::Result<Key> {
            let mut byte = self.byte()?;
            while byte == b'\x1b' {
                byte = self.byte()?;
                if matches!(byte, b'[' | b'O') {
                    return self.escaped_key();
                }
            }
            Ok(match byte {
                b'\x03' => Key::CtrlC,
                b'\r' | b'\n' => Key::Enter,
                b'\x08' | b'\x7f' => Key::Backspace,
                other => Key::Char(other.into()),
            })
        }

        /// The rest of an escape sequence: any numbers, and then the character that names the key.
        fn escaped_key(&self) -> io::Result<Key> {
            loop {
                return Ok(match self.byte()? {
                    b'0'..=b'9' | b';' => continue,
                    b'A' => Key::ArrowUp,
                    b'B' => Key::ArrowDown,
                    b'C' => Key::ArrowRight,
                    b'D' => Key::ArrowLeft,
                    _ => Key::Unknown,
                });
            }
        }

        fn byte(&self) -> io::Result<u8> {
            let mut byte = [0];
            (&self.terminal).read_exact(&mut byte).map(|()| byte[0])
        }
    }

    impl Drop for Keyboard {
        fn drop(&mut self) {
            // It fails only if the terminal is gone.
            let _ = tcsetattr(&self.terminal, OptionalActions::Now, &self.found);
        }
    }
}

#[cfg(not(unix))]
mod other {
    use std::io;

    use console::{Key, Term};

    pub struct Keyboard(Term);

    impl Keyboard {
        pub fn open() -> io::Result<Self> {
            Ok(Self(Term::stdout()))
        }

        pub fn read(&self) -> io::Result<Key> {
            self.0.read_key_raw()
        }
    }
}
