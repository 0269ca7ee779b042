#!/bin/busybox sh
# shellcheck shell=sh
# The node's first process.
export PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/busybox
/bin/busybox --install -s /busybox
mount -t devtmpfs dev /dev
mkdir /dev/pts /dev/shm
mount -t devpts devpts /dev/pts
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t cgroup2 cgroup2 /sys/fs/cgroup
mount -t tmpfs tmpfs /run
mount --make-rshared /
hostname node
depmod -a
for module in crc32c_generic libcrc32c nfnetlink nf_tables nft_compat nft_chain_nat nf_nat xt_conntrack xt_comment \
  xt_mark xt_nat xt_addrtype xt_statistic xt_MASQUERADE xt_tcpudp xt_nfacct nfnetlink_acct nf_conntrack_netlink \
  ipt_REJECT virtio_pci virtio_net overlay bridge br_netfilter veth nf_conntrack; do
  modprobe "$module"
done
ip link set lo up
ip link set eth0 up
ip address add 10.0.2.15/24 dev eth0
ip route add default via 10.0.2.2
echo 1 >/proc/sys/net/ipv4/ip_forward

containerd &
until ctr version; do sleep 1; done >/dev/null 2>&1
for image in /images/*; do ctr -n k8s.io images import "$image"; done
kube-proxy --kubeconfig=/etc/kubeconfig --cluster-cidr=10.88.0.0/24 --conntrack-max-per-core=0 &
exec kubelet --kubeconfig=/etc/kubeconfig --config=/etc/kubelet.json --node-ip=10.0.2.15
