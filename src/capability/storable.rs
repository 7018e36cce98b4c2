//! States as bytes, for searches that leave the memory of one machine.

use smallvec::{Array, SmallVec};

use crate::problem::Problem;

/// States can be written to a file or sent to another machine, because they implement [`Encode`].
///
/// Law: that of [`Encode`], on every reachable state.
///
/// ```
/// use statesearch::{Limits, Model, Problem, capability::Storable};
///
/// /// A dial that turns one way, by three or by five.
/// struct Dial(u32);
///
/// impl Problem for Dial {
///     type State = u32;
///     type Move = u32;
///
///     fn starts(&self) -> impl IntoIterator<Item = u32> {
///         [0]
///     }
///
///     fn successors(&self, &at: &u32, mut emit: impl FnMut(u32, u32)) {
///         [3, 5].into_iter().for_each(|turn| emit(turn, (at + turn) % self.0));
///     }
///
///     fn is_goal(&self, &at: &u32) -> bool {
///         at == 1
///     }
/// }
///
/// impl Storable for Dial {
///     fn identity(&self) -> String {
///         format!("a dial of {}", self.0)
///     }
/// }
///
/// assert!(Model::new(Dial(10)).storable().check(&Limits::new())?.passed());
/// # Ok::<(), statesearch::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot store its states",
    note = "write `impl Storable for {Self} {{}}`, and implement `Encode` for a state of your own"
)]
pub trait Storable: Problem<State: Encode + Send + Sync> + Sync {
    /// Names whatever sets this instance's rules apart from another's, such as its size or its
    /// walls. A work folder or a peer with another identity is refused, so keep the text the same
    /// from one version of your program to the next.
    ///
    /// With none, a work folder keeps every layer, and a search that resumes it first generates all
    /// their successors again, to see that they are the same. A cluster compares only a sample.
    fn identity(&self) -> String {
        String::new()
    }
}

/// A value to bytes and back. Integers, `bool`, arrays, tuples, `Option`, `Vec` and `SmallVec`
/// have it, so a struct only lists its fields.
///
/// Law: `decode` takes exactly the bytes that `encode` gave, and returns an equal value. Equal
/// states give the same bytes, and at least one.
///
/// ```
/// use statesearch::capability::Encode;
///
/// #[derive(Debug, PartialEq)]
/// struct Walker {
///     at: u16,
///     keys: [bool; 2],
/// }
///
/// impl Encode for Walker {
///     fn encode(&self, bytes: &mut Vec<u8>) {
///         self.at.encode(bytes);
///         self.keys.encode(bytes);
///     }
///
///     fn decode(bytes: &mut &[u8]) -> Option<Self> {
///         Some(Self { at: Encode::decode(bytes)?, keys: Encode::decode(bytes)? })
///     }
/// }
///
/// let (walker, mut bytes) = (Walker { at: 258, keys: [true, false] }, Vec::new());
/// walker.encode(&mut bytes);
/// assert_eq!(bytes, [2, 1, 1, 0]);
/// assert_eq!(Walker::decode(&mut &bytes[..]), Some(walker));
/// ```
///
/// The ready-made encodings are the same on every platform and in every release. Integers are
/// little-endian, and `usize` takes eight bytes. Items follow one another. An `Option` begins with
/// a `bool`, and a list with its length as unsigned LEB128.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be turned into bytes",
    note = "implement `Encode`: encode each field in turn, and decode them in the same order"
)]
pub trait Encode: Sized {
    /// Appends the value to `bytes`.
    fn encode(&self, bytes: &mut Vec<u8>);

    /// Takes one value off the front of `bytes`. `None` if they do not begin with one.
    fn decode(bytes: &mut &[u8]) -> Option<Self>;
}

macro_rules! integers {
    ($($integer:ty as $stored:ty),*) => {$(
        impl Encode for $integer {
            #[inline]
            fn encode(&self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&(*self as $stored).to_le_bytes());
            }

            #[inline]
            fn decode(bytes: &mut &[u8]) -> Option<Self> {
                let (first, rest) = bytes.split_first_chunk()?;
                *bytes = rest;
                <$stored>::from_le_bytes(*first).try_into().ok()
            }
        }
    )*};
}

integers!(u8 as u8, u16 as u16, u32 as u32, u64 as u64, u128 as u128, usize as u64);
integers!(i8 as i8, i16 as i16, i32 as i32, i64 as i64, i128 as i128, isize as i64);

macro_rules! tuples {
    ($(($($item:ident $place:tt),*))*) => {$(
        impl<$($item: Encode),*> Encode for ($($item,)*) {
            #[inline]
            fn encode(&self, bytes: &mut Vec<u8>) {
                $(self.$place.encode(bytes);)*
            }

            #[inline]
            fn decode(bytes: &mut &[u8]) -> Option<Self> {
                Some(($($item::decode(bytes)?,)*))
            }
        }
    )*};
}

tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

impl Encode for bool {
    #[inline]
    fn encode(&self, bytes: &mut Vec<u8>) {
        bytes.push(u8::from(*self));
    }

    #[inline]
    fn decode(bytes: &mut &[u8]) -> Option<Self> {
        u8::decode(bytes).filter(|&byte| byte <= 1).map(|byte| byte == 1)
    }
}

impl<T: Encode> Encode for Option<T> {
    #[inline]
    fn encode(&self, bytes: &mut Vec<u8>) {
        self.is_some().encode(bytes);
        self.iter().for_each(|item| item.encode(bytes));
    }

    #[inline]
    fn decode(bytes: &mut &[u8]) -> Option<Self> {
        if bool::decode(bytes)? { T::decode(bytes).map(Some) } else { Some(None) }
    }
}

impl<T: Encode, const N: usize> Encode for [T; N] {
    #[inline]
    fn encode(&self, bytes: &mut Vec<u8>) {
        self.iter().for_each(|item| item.encode(bytes));
    }

    #[inline]
    fn decode(bytes: &mut &[u8]) -> Option<Self> {
        let items: [Option<T>; N] = std::array::from_fn(|_| T::decode(bytes));
        items.iter().all(Option::is_some).then(|| items.map(|item| item.expect("all are there")))
    }
}

impl<T: Encode> Encode for Vec<T> {
    #[inline]
    fn encode(&self, bytes: &mut Vec<u8>) {
        encode_list(self, bytes);
    }

    #[inline]
    fn decode(bytes: &mut &[u8]) -> Option<Self> {
        decode_list(bytes)
    }
}

impl<A: Array<Item: Encode>> Encode for SmallVec<A> {
    #[inline]
    fn encode(&self, bytes: &mut Vec<u8>) {
        encode_list(self, bytes);
    }

    #[inline]
    fn decode(bytes: &mut &[u8]) -> Option<Self> {
        decode_list(bytes)
    }
}

#[inline]
fn encode_list<T: Encode>(items: &[T], bytes: &mut Vec<u8>) {
    let mut length = items.len();
    while length >= 0x80 {
        bytes.push(length as u8 | 0x80);
        length >>= 7;
    }
    bytes.push(length as u8);
    items.iter().for_each(|item| item.encode(bytes));
}

#[inline]
fn decode_list<T: Encode, L: FromIterator<T>>(bytes: &mut &[u8]) -> Option<L> {
    let mut length = 0;
    for shift in (0..u64::BITS).step_by(7) {
        let byte = u8::decode(bytes)?;
        length |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return (0..length).map(|_| T::decode(bytes)).collect();
        }
    }
    None
}
